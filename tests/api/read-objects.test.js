// Past their first thousand, simple edges reach the engine packed. They must read as the same edges in JSON do.
import assert from "node:assert/strict";
import { test } from "node:test";
import Graphology from "graphology";
import { readGraph } from "node2vec-wasm";
import { randomBelow } from "./support/random.js";
import { refusal } from "./support/reading.js";

const count = 20_000;

function edgesWith(name, weight = () => undefined) {
  const below = randomBelow(7);
  // Nodes keep appearing to the end, so that their order is tested.
  return Array.from({ length: count }, (_, at) => {
    const edge = [name(below(2 + (at >> 3))), name(below(2 + (at >> 3))), weight(below, at)];
    return edge[2] === undefined ? edge.slice(0, 2) : edge;
  });
}

const asLinks = (edges, name = "weight") =>
  edges.map(([source, target, weight]) => ({ source, target, [name]: weight }));

function summary(graph) {
  const { format, ...report } = graph.report;
  return { ids: graph.ids, rows: graph.ids.map((id) => graph.neighbors(id)), report };
}

const numbered = edgesWith((node) => node);
const someWeighted = edgesWith(
  (node) => `n${node}`,
  (below) => [undefined, 0, 1, 2.5][below(4)],
);
const signed = edgesWith(
  (node) => node,
  (below) => below(9) - 2,
);
const oddIds = edgesWith((node) => [node, -node, node + 0.5, node * 2 ** 31, `é"\n${node}😀`][node % 5]);
const names = Array.from({ length: count / 4 }, (_, node) => ({ name: `n${node}` }));

function graphology(options, isUndirected) {
  const graph = new Graphology(options);
  graph.addNode("alone", { age: 3 });
  for (const [at, [source, target, weight]] of someWeighted.entries()) {
    const attributes = at % 7000 === 6999 ? { weight, type: "rare" } : { weight };
    graph[isUndirected(at) ? "mergeUndirectedEdge" : "mergeDirectedEdge"](source, target, attributes);
  }
  return graph;
}

const cases = {
  "pairs of numbers": [numbered],
  "pairs of two kinds": [numbered, { bipartite: true }],
  "weights on some": [someWeighted],
  "ignored weights": [signed, { weighted: false }],
  "dropped negatives": [signed, { negativeEdges: "drop" }],
  "ids of every sort": [oddIds],
  links: [asLinks(someWeighted)],
  "links of two kinds": [asLinks(signed), { bipartite: true, negativeEdges: "absolute" }],
  "d3's positions and values": [{ nodes: names, links: asLinks(signed, "value") }, { negativeEdges: "drop" }],
  "weights that start late": [asLinks(edgesWith(String, (_, at) => (at > 5000 ? 2 : undefined)))],
  "links that turn to another weight": [[...asLinks(someWeighted, "value"), ...asLinks(someWeighted)]],
  "a table whose later rows are short": [[[1, 2, 3, "x"], ...numbered], { weighted: false }],
  "an undirected multigraph": [graphology({ type: "undirected", multi: true }, () => true)],
  "a mixed graph": [graphology({}, (at) => at % 3 === 0)],
};

for (const [name, [input, options]] of Object.entries(cases)) {
  test(`${name}: the graph is that of the JSON`, async () => {
    const json = JSON.stringify(input, (key, value) =>
      key === "key" && /^geid_/.test(value) ? undefined : value,
    );
    assert.deepEqual(summary(await readGraph(input, options)), summary(await readGraph(json, options)));
  });
}

test("columns give the graph of their rows", async () => {
  const column = (at) => numbered.map((edge) => edge[at]);
  const expected = summary(await readGraph(numbered));
  for (const kind of [Array, Int32Array, Float64Array])
    assert.deepEqual(
      summary(await readGraph({ sources: kind.from(column(0)), targets: kind.from(column(1)) })),
      expected,
    );
});

test("a fault among packed edges is reported with its place", async () => {
  const faults = [
    [["a"], /has no target/],
    [["", "b"], /has no source/],
    [[Number.NaN, 1], /has no source/],
    [["a", "b\0"], /NUL/],
    [["a", "\ud800"], /broken character/],
    [["a", "b", Number.NaN], /not a number/],
    [["a", "b", Infinity], /infinite/],
    [["a", "b", -1], /negative/],
  ];
  for (const [edge, problem] of faults) {
    const edges = numbered.toSpliced(18_000, 0, edge);
    for (const input of [edges, asLinks(edges)])
      assert.match((await refusal(readGraph(input), problem)).message, /^Edge 18001 /);
  }
});

test("an iterator's own error is the cause", async () => {
  const cause = new Error("The cursor is closed.");
  function* failing() {
    yield* numbered;
    throw cause;
  }
  await assert.rejects(readGraph(failing()), { code: "INVALID_INPUT", cause });
});
