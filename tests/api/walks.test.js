import assert from "node:assert/strict";
import { test } from "node:test";
import { randomWalks, readGraph } from "node2vec-wasm";
import { communities, text } from "./support/shapes.js";

const graph = await readGraph(text(communities(600, 6)));

async function collect(walks) {
  const all = [];
  for await (const walk of walks) all.push(walk);
  return all;
}

test("directed walks stop at a sink", async () => {
  const walks = await collect(randomWalks("1 2\n2 3", { directed: true, numWalks: 1 }));
  assert.deepEqual(walks.sort(), [["1", "2", "3"], ["2", "3"], ["3"]]);
});

test("the first step splits by weight", async () => {
  const walks = await collect(
    randomWalks("s a 9\ns b 1", { directed: true, from: ["s"], numWalks: 20_000, seed: 1 }),
  );
  assert.ok(Math.abs(walks.filter((walk) => walk[1] === "a").length / 20_000 - 0.9) < 0.01);
});

test("walks follow edges, and batches hold the same walks at any thread count", async () => {
  const options = { p: 0.5, q: 2, seed: 3 };
  const walks = await collect(randomWalks(graph, { ...options, threads: 1 }));
  assert.equal(walks.length, 6000);
  const [walk] = walks;
  assert.equal(walk.length, 80);
  assert.ok(walk.slice(1).every((id, at) => graph.neighbors(walk[at]).some((next) => next.id === id)));
  const batches = await collect(randomWalks(graph, { ...options, threads: 3 }).batches());
  assert.ok(batches.length > 1);
  assert.deepEqual(
    batches.flatMap(({ nodes, ids }) => Array.from(nodes, (node) => ids[node])),
    walks.flat(),
  );
});

test("iterations that interleave keep their own settings", async () => {
  const make = (q) => randomWalks(graph, { q, seed: 1 }).batches();
  const apart = [await collect(make(0.1)), await collect(make(10))];
  assert.deepEqual(await Promise.all([collect(make(0.1)), collect(make(10))]), apart);
});

test("a bad option or an unknown start rejects the iteration", async () => {
  await assert.rejects(collect(randomWalks(graph, { p: 0 })), { code: "INVALID_OPTION" });
  await assert.rejects(collect(randomWalks(graph, { from: ["nobody"] })), { code: "UNKNOWN_NODE" });
});
