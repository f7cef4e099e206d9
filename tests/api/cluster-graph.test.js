import assert from "node:assert/strict";
import { test } from "node:test";
import { cluster, embed, readGraph } from "node2vec-wasm";
import { blobs, embeddingOf } from "./support/embeddings.js";
import { clique, communities, range } from "./support/shapes.js";

/** Modularity by its definition. An undirected edge is half an edge in each direction. */
function modularityOf(edges, clusterOf, directed = false) {
  const arcs = directed
    ? edges
    : edges.flatMap(([a, b, weight]) => [
        [a, b, weight],
        [b, a, weight],
      ]);
  const total = arcs.reduce((sum, [, , weight = 1]) => sum + weight, 0);
  const [out, into] = [new Map(), new Map()];
  let inside = 0;
  for (const [a, b, weight = 1] of arcs) {
    if (clusterOf(a) === clusterOf(b)) inside += weight / total;
    out.set(clusterOf(a), (out.get(clusterOf(a)) ?? 0) + weight / total);
    into.set(clusterOf(b), (into.get(clusterOf(b)) ?? 0) + weight / total);
  }
  return [...out].reduce((sum, [own, share]) => sum - share * (into.get(own) ?? 0), inside);
}

async function clustersOf(list, options) {
  const graph = await readGraph(list, options);
  const found = await cluster(await embed(graph, { dimensions: 32, seed: 1 }), { graph, seed: 1 });
  const nodes = new Map(graph.ids.map((id, node) => [id, node]));
  return { ...found, clusterOf: (id) => found.assignments[nodes.get(String(id))] };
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
    assert.ok(Math.abs(modularity - modularityOf(edges, (node) => assignments[node], directed)) < 1e-6);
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

test("hundreds of planted groups are told apart", async () => {
  const [groups, size] = [300, 100];
  const { count, clusterOf } = await clustersOf(communities(groups * size, groups, 16));
  assert.ok(Math.abs(count - groups) <= 10, `${count}`);
  const together = range(groups * size).filter((node) => clusterOf(node) === clusterOf(node % groups));
  assert.ok(together.length > 0.98 * groups * size);
});

test("a graph that has no communities is not shattered", async () => {
  const star = range(1000).map((leaf) => ["hub", leaf]);
  const twoHubs = [...star, ...range(1000).map((leaf) => ["other", leaf])];
  for (const [list, directed] of [[star], [star, true], [twoHubs], [clique(30, "n")], [[["a", "b"]]]]) {
    const { count, modularity } = await clustersOf(list, { directed, header: false });
    assert.ok(count <= 2 && modularity > -1e-9, `${count} clusters at ${modularity}`);
  }
});

test("the two weights of a directed pair both count, as in networkx", async () => {
  const arcs = [
    [0, 1, 5],
    [1, 0, 1],
    [1, 2, 2],
    [2, 0, 3],
    [3, 4, 4],
    [4, 3, 4],
    [4, 5, 1],
    [5, 3, 2],
    [2, 3, 1],
    [5, 5, 2],
  ];
  const { modularity, clusterOf } = await clustersOf(arcs, { directed: true });
  assert.deepEqual(
    range(6).map((node) => clusterOf(node) === clusterOf(0)),
    [true, true, true, false, false, false],
  );
  // From networkx.community.modularity of a DiGraph.
  assert.ok(Math.abs(modularity - 0.4576) < 1e-6);
});
