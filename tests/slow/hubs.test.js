import assert from "node:assert/strict";
import { test } from "node:test";
import { randomWalks, readGraph } from "node2vec-wasm";
import { range } from "../api/support/shapes.js";

// Scanning the hub's row for some of these steps would take far longer than any test run is given.
test("walks through a hub of a million leaves with one heavy edge take it as often as they should", async () => {
  const [leaves, heavy] = [1_000_000, 1e8];
  const graph = await readGraph(
    range(leaves)
      .map((leaf) => `hub ${leaf} ${leaf === 0 ? heavy : 1}\n`)
      .join(""),
  );
  for (const [p, q] of [
    [4, 1],
    [4, 0.25],
    [100, 1],
    [100, 0.25],
  ]) {
    let returns = 0;
    const options = { p, q, from: ["0"], numWalks: 1_000_000, walkLength: 3 };
    for await (const { nodes } of randomWalks(graph, options).batches()) {
      for (let at = 0; at < nodes.length; at += 3) returns += nodes[at] === nodes[at + 2];
    }
    const expected = heavy / p / (heavy / p + (leaves - 1) / q);
    assert.ok(Math.abs(returns / options.numWalks - expected) < 0.003, `p ${p}, q ${q}: ${returns} returns`);
  }
});
