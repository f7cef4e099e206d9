import assert from "node:assert/strict";
import { test } from "node:test";
import { cluster, readGraph } from "node2vec-wasm";
import { blobs, embeddingOf } from "./support/embeddings.js";
import { clique, communities, range } from "./support/shapes.js";

/** Newman's modularity by its definition, of distinct undirected edges. */
function modularityOf(edges, clusterOf) {
  const total = edges.reduce((sum, [, , weight]) => sum + weight, 0);
  const degrees = new Map();
  let inside = 0;
  for (const [a, b, weight] of edges) {
    if (clusterOf(a) === clusterOf(b)) inside += weight / total;
    for (const own of [a, b].map(clusterOf)) degrees.set(own, (degrees.get(own) ?? 0) + weight / total / 2);
  }
  return [...degrees.values()].reduce((sum, share) => sum - share ** 2, inside);
}

const distinct = new Map(communities(360, 12, 16).map((pair) => [`${pair.toSorted()}`, pair]));
const edges = [...distinct.values()].map(([a, b], row) => [a, b, 1 + (row % 3)]);
// The vectors know only which of four families a node's group is in, and node 360 is untrained.
const embedding = await embeddingOf([...blobs({ count: 360, groups: 4, noise: 0.3 }), range(12).fill(0)]);

test("the graph decides the number of clusters, and modularity is that of its definition", async () => {
  assert.equal((await cluster(embedding, { seed: 1 })).count, 4);
  for (const directed of [false, true]) {
    const graph = await readGraph([...edges, [360, 0, 9], ["stranger", 1, 9]], { directed });
    const found = await cluster(embedding, { graph, seed: 1, threads: 1 });
    const { count, assignments, modularity, silhouette } = found;
    assert.deepEqual([count, assignments[360]], [12, -1]);
    assert.ok(range(360).every((node) => assignments[node] === assignments[node % 12]));
    assert.ok(Math.abs(modularity - modularityOf(edges, (node) => assignments[node])) < 1e-6);
    assert.ok(Math.abs(silhouette) < 0.2);
    assert.deepEqual(await cluster(embedding, { graph, seed: 1, threads: 3 }), found);
  }
});

test("with a graph, a given number of clusters is kept, and their modularity rises", async () => {
  for (const clusters of [1, 12, 50]) {
    const plain = await cluster(embedding, { clusters, seed: 1 });
    const found = await cluster(embedding, { clusters, graph: edges, seed: 1 });
    assert.deepEqual([found.count, plain.modularity], [clusters, undefined]);
    const before = modularityOf(edges, (node) => plain.assignments[node]);
    assert.ok(clusters === 1 ? Math.abs(found.modularity) < 1e-9 : found.modularity > before + 0.1);
  }
});

test("no cluster spans two components, and nodes without edges stay with their like", async () => {
  const triangles = range(110).flatMap((part) => clique(3, 3 * part));
  const { assignments, sizes } = await cluster(embedding, { graph: triangles, seed: 1 });
  assert.equal(new Set(assignments.subarray(0, 330)).size, 110);
  assert.ok(triangles.every(([a, b]) => assignments[a] === assignments[b]));
  assert.ok(sizes.every((size) => size > 0) && assignments.subarray(330, 360).every((own) => own >= 0));
  await assert.rejects(cluster(embedding, { graph: "a b\n" }), { message: /share no node/ });
  await assert.rejects(cluster(embedding, { directed: true }), { code: "INVALID_OPTION" });
});
