import assert from "node:assert/strict";
import { test } from "node:test";
import { node2vec, readGraph } from "node2vec-wasm";
import { assertInRange, assertLossFell, purity, seeds } from "./support/embeddings.js";
import { clique, communities, range, text, twoCliques } from "./support/shapes.js";

const star = (leaves) => range(leaves).map((leaf) => ["hub", leaf]);
const shapes = {
  "a star": star(300),
  "a clique": clique(40, "n"),
  "a path": range(300).map((node) => [node, node + 1]),
  "two nodes": [["a", "b"]],
  "a ring of cliques": range(3).flatMap((part) => [
    ...clique(8, `${part}:`),
    [`${part}:0`, `${(part + 1) % 3}:1`],
  ]),
  "many small components": range(150).flatMap((part) => clique(2 + (part % 2), `${part}:`)),
  "weights from 1e-30 to 1e30": communities(300, 3).map((edge, index) => [
    ...edge,
    `1e${((index * 37) % 61) - 30}`,
  ]),
};
const modes = [
  {},
  { subsample: 0 },
  { subsample: 0, architecture: "cbow" },
  { subsample: 0, objective: "hierarchical-softmax" },
  { subsample: 0, tied: true },
  { subsample: 0, window: 40, negative: 30, dimensions: 16 },
];

for (const [name, edges] of Object.entries(shapes)) {
  test(`${name} trains alone, and every mode tells two copies of it apart`, async () => {
    for (const seed of seeds) {
      const embedding = await node2vec(text(edges), {
        dimensions: 32,
        seed,
        subsample: seed % 2 ? 0 : undefined,
      });
      assertInRange(embedding);
      assertLossFell(embedding);
    }
    const copies = ["A", "B"].flatMap((copy) =>
      edges.map(([a, b, ...weight]) => [copy + a, copy + b, ...weight]),
    );
    const graph = await readGraph(text(copies));
    const numWalks = Math.ceil(1500 / graph.nodeCount);
    for (const [index, mode] of modes.entries()) {
      const embedding = await node2vec(graph, {
        dimensions: 32,
        numWalks,
        epochs: 1,
        seed: seeds[index % seeds.length],
        ...mode,
      });
      assertInRange(embedding);
      assert.ok((await purity(embedding, (id) => id[0])) > 0.75, JSON.stringify(mode));
    }
  });
}

test("nodes of small components are nearest to their own", async () => {
  for (const seed of seeds) {
    const embedding = await node2vec(text(shapes["many small components"]), { seed, dimensions: 64 });
    assert.equal(await purity(embedding, (id) => id.split(":")[0]), 1);
  }
});

test("nodes of a path are nearest to those close by", async () => {
  for (const seed of seeds) {
    const embedding = await node2vec(text(shapes["a path"]), { seed, dimensions: 64 });
    const nearest = await embedding.mostSimilarBatch(embedding.ids, { top: 1 });
    assert.ok(nearest.every(([{ id }], node) => Math.abs(id - node) <= 3));
  }
});

test("a hub that a few short walks push hard stays within the fixed-point range", async () => {
  const graph = await readGraph(text(star(50_000)));
  for (const dimensions of [2, 8]) {
    for (const architecture of ["skip-gram", "cbow"]) {
      const options = {
        dimensions,
        architecture,
        numWalks: 1,
        walkLength: 10,
        epochs: 1,
        subsample: 0,
        seed: 1,
      };
      const embedding = await node2vec(graph, options);
      assertInRange(embedding);
      assertLossFell(embedding);
    }
  }
});

test("a star with 100,000 leaves trains in little memory, at extreme p and q too", async () => {
  const graph = await readGraph(text(star(100_000)));
  const before = process.memoryUsage.rss();
  for (const [p, q] of [
    [1e6, 1e6],
    [1e-6, 1e6],
    [1e6, 1e-6],
  ]) {
    const embedding = await node2vec(graph, {
      p,
      q,
      dimensions: 8,
      numWalks: 1,
      walkLength: 10,
      subsample: 0,
    });
    assertInRange(embedding);
  }
  // A table for each pair of the hub's edges would take 80 GB.
  assert.ok(process.memoryUsage.rss() - before < 300e6);
});

test("a learning rate that diverges is an error that says so", async () => {
  for (const learningRate of [5, 1000, 1e6]) {
    for (const input of [twoCliques, text(communities(300, 3))]) {
      await assert.rejects(node2vec(input, { learningRate, seed: 1 }), {
        code: "DIVERGED",
        message: /learningRate/,
      });
    }
  }
});

test("a job that cannot fit is refused before it starts, with its size and what to lower", async () => {
  const graph = await readGraph(text(star(1_100_000)));
  const onProgress = () => assert.fail("the job started");
  await assert.rejects(node2vec(graph, { dimensions: 1024, onProgress }), {
    code: "TOO_LARGE",
    message: /needs 4\.\d GB.*dimensions/,
  });
});
