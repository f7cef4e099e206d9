// Every kind of input gives the same graph, and reading can be followed and cancelled.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createReadStream, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import Graphology from "graphology";
import { readGraph } from "node2vec-wasm";
import { assertGraph, refusal } from "./support/reading.js";

const text = "source,target,weight\n1,2,2.5\n2,3,1\n";
const edges = [
  ["1", "2", 2.5],
  ["2", "3", 1],
];
const links = edges.map(([source, target, weight]) => ({ source, target, weight }));
const bytes = () => new TextEncoder().encode(text);

const folder = mkdtempSync(join(tmpdir(), "node2vec-"));
const file = join(folder, "my edges.csv.gz");
writeFileSync(file, gzipSync(text));
after(() => rmSync(folder, { recursive: true }));

async function* oneByOne(items) {
  yield* items;
}

const inputs = {
  text: () => text,
  bytes,
  "an ArrayBuffer": () => bytes().buffer,
  "a view of part of a buffer": () => Buffer.from(`xx${text}yy`).subarray(2, -2),
  "a Blob": () => new Blob([text]),
  "a ReadableStream": () => new Blob([gzipSync(text)]).stream(),
  "a Response": () => new Response(text),
  "a file URL": () => pathToFileURL(file),
  "a Node stream": () => createReadStream(file),
  "a Node stream of text": () => Readable.from([text.slice(0, 9), text.slice(9)]),
  "gzip a byte at a time": () => oneByOne([...gzipSync(text)].map((byte) => Uint8Array.of(byte))),
  "two gzip members": () => Buffer.concat([gzipSync(text.slice(0, 9)), gzipSync(text.slice(9))]),
  "an array of edges": () => [
    [1, 2, 2.5],
    ["2", 3n],
  ],
  "rows below a header": () => [
    ["Source", "Target", "Weight"],
    ["1", "2", "2.5"],
    ["2", "3", "1"],
  ],
  "an array of links": () => links,
  "an iterator of edges": () => edges.values(),
  "an async iterable of edges": () => oneByOne(edges),
  "networkx's edge data": () => [
    [1, 2, { weight: 2.5 }],
    [2, 3, {}],
  ],
  "typed columns": () => ({
    sources: Uint32Array.of(1, 2),
    targets: Int16Array.of(2, 3),
    weights: Float32Array.of(2.5, 1),
  }),
  "plain columns": () => ({ sources: ["1", 2], targets: BigInt64Array.of(2n, 3n), weights: [2.5, 1] }),
  "node-link data": () => ({ nodes: [{ id: 1 }, { id: 2 }, { id: 3 }], links }),
};

for (const [name, make] of Object.entries(inputs)) {
  test(`reads ${name}`, async () => assertGraph(await readGraph(make()), { edges }));
}

test("reads a URL, and reports the server's refusal", async (context) => {
  const server = createServer((request, response) => {
    response.statusCode = request.url.startsWith("/rows.adjlist") ? 200 : 404;
    response.setHeader("connection", "close").end("1 2 3\n");
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const base = `http://127.0.0.1:${server.address().port}`;
  assertGraph(await readGraph(new URL("/rows.adjlist?v=1", base)), {
    edges: [
      ["1", "2"],
      ["1", "3"],
    ],
  });
  await refusal(readGraph(new URL("/gone", base)), /404/);
});

test("reads links whose ends d3 has replaced with circular nodes", async () => {
  const nodes = ["a", "b", "z"].map((id) => ({ id }));
  const link = { source: nodes[0], target: nodes[1], value: 3 };
  nodes[0].links = [link];
  assertGraph(await readGraph({ nodes, links: [link] }), { edges: [["a", "b", 3]], isolated: ["z"] });
});

test("reads a mixed graphology graph and its export", async () => {
  const graph = new Graphology();
  for (const id of "abcz") graph.addNode(id);
  graph.addUndirectedEdge("a", "b", { weight: 2 });
  assertGraph(await readGraph(graph), { edges: [["a", "b", 2]], isolated: ["c", "z"] });
  graph.addDirectedEdge("b", "c");
  const expected = {
    edges: [
      ["a", "b", 2],
      ["b", "a", 2],
      ["b", "c"],
    ],
    isolated: ["z"],
    directed: true,
  };
  for (const input of [graph, graph.export(), JSON.stringify(graph)])
    assertGraph(await readGraph(input), expected);
});

test("picks objects' properties with `columns`", async () => {
  const columns = { source: "who", target: "whom", weight: "calls" };
  const rows = [{ who: "a", whom: "b", calls: 4, weight: 9 }];
  for (const input of [rows, JSON.stringify(rows)]) {
    assertGraph(await readGraph(input, { columns }), { edges: [["a", "b", 4]] });
  }
});

test("leaves the caller's data as it was", async () => {
  const given = { data: bytes(), columns: inputs["typed columns"](), graph: inputs["node-link data"]() };
  const before = structuredClone(given);
  for (const input of Object.values(given)) await readGraph(input);
  assert.deepEqual(given, before);
});

test("keeps a character that straddles two chunks", async () => {
  for (const padding of [0, 1, 2, 3]) {
    const id = `${"x".repeat(padding)}${"😀".repeat(600_000)}`;
    assert.ok((await readGraph(`a ${id}\n`)).ids[1] === id);
  }
});

test("names what is wrong with an input", async () => {
  await refusal(readGraph("data/my edges.csv"), /path.*pathToFileURL/);
  await refusal(readGraph("https://example.com/edges"), /new URL/);
  await refusal(readGraph(pathToFileURL(join(folder, "missing.csv"))), /missing\.csv/);
  await refusal(readGraph(pathToFileURL(folder)), /directory/);
  await refusal(readGraph(Promise.resolve(text)), /await/);
  for (const input of [undefined, null, 7, {}]) await refusal(readGraph(input), /cannot be read/);
  await refusal(readGraph([]), /no edges/);
  assert.equal((await readGraph(new Map([["a", ["b", "c"]]]))).edgeCount, 2);
  await refusal(readGraph(["a b"]), /source, target/);
  await refusal(readGraph([["a", "b"], ["c"]]), /Edge 2 has no target/);
  await refusal(readGraph([["a", "b", Number.NaN]]), /Edge 1 has a weight that is not a number/);
  await refusal(readGraph([["a", "\ud800"]]), /broken character/);
  await refusal(readGraph({ sources: [1, 2], targets: [1] }), /one length/);
  await refusal(
    readGraph({ sources: Int8Array.of(1), targets: Int8Array.of(2), weights: Int8Array.of(-1) }),
    /negative/,
  );
  assertGraph(await readGraph("1.5 2.5"), { edges: [["1.5", "2.5"]] });
});

test("a Graph passes through, unless an option would change it", async () => {
  const graph = await readGraph(text);
  assert.equal(await readGraph(graph, { directed: false }), graph);
  await refusal(readGraph(graph, { directed: true }), /directed/);
});

test("progress rises to 1 in each phase", async () => {
  const seen = { reading: [], building: [] };
  await readGraph("1 2\n".repeat(1e6), { onProgress: ({ phase, fraction }) => seen[phase].push(fraction) });
  assert.ok(seen.reading.length > 3);
  for (const fractions of Object.values(seen)) {
    assert.deepEqual(
      fractions,
      fractions.toSorted((a, b) => a - b),
    );
    assert.equal(fractions.at(-1), 1);
  }
});

test("an abort ends the wait for a stalled stream, and closes it", async () => {
  for (const start of [bytes(), gzipSync(text).subarray(0, 20)]) {
    const node = new PassThrough();
    node.write(start);
    let cancel;
    const cancelled = new Promise((resolve) => {
      cancel = resolve;
    });
    const web = new ReadableStream({ start: (controller) => controller.enqueue(start), cancel });
    for (const [stream, closed] of [
      [node, once(node, "close")],
      [web, cancelled],
    ]) {
      const controller = new AbortController();
      const onProgress = () => setTimeout(() => controller.abort("stop"), 10);
      await assert.rejects(
        readGraph(stream, { signal: controller.signal, onProgress }),
        (reason) => reason === "stop",
      );
      await closed;
    }
  }
  assertGraph(await readGraph(text), { edges });
});

test("an abort stops an endless iterator", async () => {
  function* endless() {
    for (;;) yield [1, 2];
  }
  await assert.rejects(readGraph(endless(), { signal: AbortSignal.timeout(100) }), { name: "TimeoutError" });
});

test("a fault early in a stream closes it", async () => {
  let closed;
  const done = new Promise((resolve) => {
    closed = resolve;
  });
  async function* endless() {
    try {
      yield "a b 1\nb c -1\n";
      for (;;) yield "a b 1\n".repeat(10_000);
    } finally {
      closed();
    }
  }
  await refusal(readGraph(endless()), /Line 2 has a negative weight: "b c -1"/);
  await done;
});
