// Every node that can learn gets its share of the training, whatever the weights and directions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { classify, deepwalk, line, node2vec, readGraph, word2vec } from "node2vec-wasm";
import { purity, seeds } from "./support/embeddings.js";
import { randomBelow } from "./support/random.js";
import { communities, range, text } from "./support/shapes.js";

const small = { dimensions: 16, seed: 1 };
const methods = {
  node2vec,
  deepwalk,
  CBOW: (graph, options) => node2vec(graph, { architecture: "cbow", ...options }),
  "tied vectors": (graph, options) => node2vec(graph, { tied: true, ...options }),
  "LINE 1": (graph, options) => line(graph, { order: 1, ...options }),
  "LINE 2": (graph, options) => line(graph, { order: 2, ...options }),
};

for (const [name, train] of Object.entries(methods)) {
  test(`${name} leaves untrained exactly the nodes that have no edge`, async () => {
    // No walk or draw takes the light edges: one leads to a sink, and one is a component of its own.
    const edges = [...communities(60, 3).map((edge) => [...edge, 1]), [0, "sink", 1e-30], ["x", "y", 1e-30]];
    const graph = await readGraph(text(edges), { directed: true, nodes: ["alone", "lonely"] });
    const embedding = await train(graph, { ...small, epochs: 2 });
    assert.deepEqual(embedding.report.untrained, ["alone", "lonely"]);
    const zeros = embedding.ids.filter((id) => embedding.vector(id).every((value) => value === 0));
    assert.deepEqual(zeros, ["alone", "lonely"]);
  });
}

test("leaves that point at a subsampled hub learn from it", async () => {
  const graph = await readGraph(text(range(4000).map((leaf) => [leaf, `hub${leaf % 2}`])), {
    directed: true,
  });
  for (const seed of seeds) {
    assert.deepEqual((await node2vec(graph, { ...small, seed, epochs: 1 })).report.untrained, []);
    const embedding = await node2vec(graph, { ...small, seed, numWalks: 4 });
    assert.ok((await purity(embedding, (id) => (id.startsWith("hub") ? id : id % 2))) > 0.95);
  }
});

test("word2vec trains each id that has a neighbour, however few the ids, and no other", async () => {
  for (const options of [{}, { tied: true }, { subsample: 1e-12 }]) {
    const embedding = await word2vec([["a", "b"], ["c"], ["b", "d"]], { ...small, epochs: 1, ...options });
    assert.deepEqual(embedding.report.untrained, ["c"]);
  }
});

test("dead ends starve no node, also beside nodes whose walks run their length", async () => {
  const below = randomBelow(1);
  const likes = range(5 * 1500).map((like) => [`u${like % 1500}`, `i${below(40) * 10 + (like % 10)}`]);
  const cycle = range(1500).map((node) => [`c${node}`, `c${(node + 1) % 1500}`]);
  const graph = await readGraph(text([...likes, ...cycle]), { directed: true });
  const labels = new Map(range(1500).map((user) => [`u${user}`, user % 10]));
  for (const seed of seeds) {
    const embedding = await node2vec(graph, { dimensions: 16, seed });
    assert.ok((await classify(embedding, labels, { splits: 1, seed, predict: false })).microF1 > 0.6);
    // Each of the 3,000 nodes that can start a walk gets its 10 × 80 steps, and no more.
    assert.ok(Math.abs(embedding.report.steps / (3000 * 10 * 80) - 1) < 0.01);
    if (seed === seeds[0])
      assert.deepEqual((await node2vec(graph, embedding.report.options)).vectors, embedding.vectors);
  }
});

test("walks that bounce on heavy edges still teach what their rare crossings show", async () => {
  // Each node has a partner in its community, on an edge 100 times as heavy as the others.
  const partners = range(1800)
    .filter((node) => node % 12 < 6)
    .map((node) => [node, node + 6, 100]);
  const graph = await readGraph(text([...communities(1800, 6, 2).map((edge) => [...edge, 1]), ...partners]));
  const labels = new Map(range(1800).map((node) => [node, node % 6]));
  let total = 0;
  for (const seed of seeds) {
    const embedding = await node2vec(graph, { dimensions: 32, seed });
    total += (await classify(embedding, labels, { seed, predict: false })).microF1;
  }
  // Trained as other graphs are, it scores 0.54.
  assert.ok(total / seeds.length > 0.585, `${total / seeds.length}`);
});

test("a grid's nodes are nearest to their neighbours", async () => {
  const side = 35;
  const edges = range(side * side).flatMap((node) => [
    ...(node % side > 0 ? [[node, node - 1]] : []),
    ...(node >= side ? [[node, node - side]] : []),
  ]);
  const graph = await readGraph(text(edges));
  const embedding = await node2vec(graph, { seed: seeds.at(-1) });
  const nearest = await embedding.mostSimilarBatch(graph.ids, { top: 4 });
  const found = graph.ids.flatMap((id, node) => {
    const neighbors = graph.neighbors(id).map((neighbor) => neighbor.id);
    return nearest[node].slice(0, neighbors.length).filter((other) => neighbors.includes(other.id));
  });
  assert.ok(found.length / (2 * edges.length) > 0.945);
});
