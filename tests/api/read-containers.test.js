// One table reads alike in every container and spelling: the same result, or a question that has it as a reading.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { inspect, readGraph, readNodes } from "node2vec-wasm";
import { containers } from "./support/containers.js";
import { randomBelow } from "./support/random.js";
import { followReadings } from "./support/reading.js";
import { range } from "./support/shapes.js";

const seeds = range(Number(process.env.SEEDS ?? 12));
const spellings = [(node) => node, (node) => `n${node}`, (node) => String(node), (node) => `Zoë ${node}`];

async function assertEverywhere(table, read, summary, expected, content) {
  for (const [container, write] of Object.entries(containers)) {
    const input = write(...table);
    const again = (options) => read(input, options);
    const results = await again().then(
      (result) => [result],
      (error) => followReadings(error, again),
    );
    const about = `${container} of ${table[0]}: ${JSON.stringify(table[1].slice(0, 3))}`;
    assert.ok(
      results.some((result) => isDeepStrictEqual(summary(result), expected)),
      about,
    );
    if (Array.isArray(input)) continue;
    const readings = (await inspect(input)).readings.filter((reading) => reading.content === content);
    const inspected = await Promise.all(readings.map(({ options }) => again(options)));
    assert.ok(
      inspected.some((result) => isDeepStrictEqual(summary(result), expected)),
      `inspect: ${about}`,
    );
  }
}

test("a random graph reads alike in every container", async () => {
  for (const seed of seeds) {
    const below = randomBelow(seed);
    const spell = spellings[seed % spellings.length];
    const [source, target, twoKinds] = [
      ["source", "target"],
      ["From", "To"],
      ["userId", "movieId", true],
    ][below(3)];
    const pairs = new Map(
      range(20 + below(1500))
        .map(() => [below(90), below(90)])
        .map(([a, b]) => [twoKinds ? `${a} ${b}` : `${Math.min(a, b)} ${Math.max(a, b)}`, [a, b]]),
    );
    const edges = [...pairs.values()].map(([a, b]) => ({
      [source]: spell(a),
      [target]: spell(b),
      weight: (1 + below(20)) / 4,
      time: 1.6e9 + below(1e6),
    }));
    const names = [source, target, "weight", "time"].filter((_, at) => at < 2 || below(2));
    if (below(2)) names.reverse();
    const id = (end, edge) => (twoKinds ? `${end}:${edge[end]}` : String(edge[end]));
    const expected = edges.map((edge) => [
      names.includes("weight") ? edge.weight : 1,
      names.includes("time") ? [edge.time] : [],
    ]);
    const summary = (graph) =>
      graph.edgeCount === edges.length &&
      graph.bipartite === Boolean(twoKinds) &&
      edges.map((edge) => [
        graph.neighbors(id(source, edge)).find((end) => end.id === id(target, edge))?.weight,
        graph.timesOf(id(source, edge), id(target, edge)),
      ]);
    await assertEverywhere(
      [names, edges.map((edge) => names.map((name) => edge[name]))],
      readGraph,
      summary,
      expected,
      "graph",
    );
  }
});

test("random features read alike in every container: wide, as triplets, or packed in a cell", async () => {
  for (const seed of seeds) {
    const below = randomBelow(seed);
    const ids = range(10 + below(300)).map(spellings[seed % spellings.length]);
    const features = range(3 + below(6));
    const matrix = ids.map(() => features.map((at) => (at === 0 || below(2) ? (1 + below(9)) / 4 : 0)));
    const tables = [
      [["id", ...features.map((at) => `f${at}`)], ids.map((id, node) => [id, ...matrix[node]])],
      [
        ["node", "feature", "value"],
        ids.flatMap((id, node) =>
          features.flatMap((at) => (matrix[node][at] ? [[id, at, matrix[node][at]]] : [])),
        ),
      ],
      [["id", "x"], ids.map((id, node) => [id, matrix[node]])],
      [["id", "x"], ids.map((id, node) => [id, matrix[node].join(" ")])],
    ];
    const summary = (table) =>
      table.ids.length === ids.length &&
      ids.map((id) => {
        const row = table.get(id);
        return features.map((at) => row[`f${at}`] ?? (row.x ?? row.feature)?.[at] ?? 0);
      });
    const read = (input, options) => readNodes(input, { ids, ...options });
    for (const table of tables) await assertEverywhere(table, read, summary, matrix, "nodes");
  }
});

test("a flipped bit never changes the graph of a file that has checksums", async () => {
  const summary = (graph) => graph.ids.map((id) => [id, graph.neighbors(id)]);
  for (const name of ["edges-and-nodes.xlsx", "checksums.parquet"]) {
    const bytes = readFileSync(new URL(`../fixtures/tables/${name}`, import.meta.url));
    const expected = summary(await readGraph(bytes));
    // Parquet's checksums cover the values in its pages.
    const values = name.endsWith("parquet") && bytes.indexOf("first");
    const below = randomBelow(1);
    let refused = 0;
    for (const _ of range(40)) {
      const damaged = Buffer.from(bytes);
      damaged[values ? values + below(40) : below(bytes.length)] ^= 1 << below(8);
      const graph = await readGraph(damaged).catch((error) =>
        assert.match(error.code, /INVALID_INPUT|TOO_LARGE/),
      );
      if (graph) assert.deepEqual(summary(graph), expected);
      else refused++;
    }
    assert.ok(refused > 5, name);
  }
});

test("values past the limits of JSON and GML are refused", async () => {
  const long = "x".repeat(17 << 20);
  for (const text of [
    `{"nodes":[{"id":"a","note":"${long}"}],"links":[{"source":"a","target":"b"}]}`,
    `graph [ node [ id 1 label "${long}" ] edge [ source 1 target 2 ] ]`,
    `[{"source":"a","target":"b","note":${"[".repeat(300)}${"]".repeat(300)}}]`,
  ]) {
    await assert.rejects(readGraph(text), { code: "TOO_LARGE" });
  }
});
