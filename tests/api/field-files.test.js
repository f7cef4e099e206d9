// Every file in tests/fixtures/field-files gives the graph that expected.json states for it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { readGraph } from "node2vec-wasm";
import { followReadings } from "./support/reading.js";

const folder = new URL("../fixtures/field-files/", import.meta.url);
const expectations = JSON.parse(readFileSync(new URL("expected.json", folder), "utf8"));

function summary(graph) {
  const weights = graph.ids.flatMap((id) => graph.neighbors(id).map(({ weight }) => weight));
  return { nodes: graph.nodeCount, edges: graph.edgeCount, heaviest: Math.max(...weights) };
}

for (const [name, { nodes, edges, heaviest = 1, mayAsk }] of Object.entries(expectations)) {
  test(name, async () => {
    const read = (options) => readGraph(new File([readFileSync(new URL(name, folder))], name), options);
    const graphs = await read().then(
      (graph) => [graph],
      (error) => (mayAsk ? followReadings(error, read) : assert.fail(error)),
    );
    const found = graphs.map(summary);
    assert.ok(
      found.some((each) => isDeepStrictEqual(each, { nodes, edges, heaviest })),
      JSON.stringify(found),
    );
  });
}
