// No call may give a value that is not finite.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "node2vec-wasm";
import { blobs, purity } from "./support/embeddings.js";
import { randomSource } from "./support/random.js";
import { clique, communities, range } from "./support/shapes.js";

function assertFinite(value, path) {
  if (typeof value === "number") assert.ok(Number.isFinite(value), `${path} is ${value}`);
  if (typeof value !== "object" || value === null) return;
  for (const [key, part] of Object.entries(value)) assertFinite(part, `${path}.${key}`);
}

/** With `mayOverflow`, a call may also refuse, and say that the true result is out of range. */
async function assertAllFinite(calls, mayOverflow = false) {
  for (const call of calls) {
    try {
      assertFinite(await call(), String(call));
    } catch (error) {
      if (!mayOverflow || !/does not fit in 32-bit/.test(error.message)) throw error;
    }
  }
}

const edges = communities(120, 4);
const labels = new Map(range(100).map((node) => [node, node % 4]));
const analyses = (embedding, graph) => [
  () => embedding.mostSimilarBatch([1, { like: [1, 2, 3], unlike: [4] }, { like: [1, 5] }]),
  () => embedding.similarity(1, 2),
  () => ["average", "hadamard", "l1", "l2"].map((operator) => embedding.edgeVector(1, 2, operator)),
  () => api.suggestLinks(embedding, graph, { each: true, discovery: 0.5 }),
  () => api.classify(embedding, labels, { splits: 1 }),
  () => api.cluster(embedding),
  () => api.cluster(embedding, { graph }),
  () => api.project(embedding),
  () => api.project(embedding, { method: "tsne", iterations: 30 }),
  () => api.align(embedding, embedding),
  () => api.extend(embedding, [...edges, [1, "new"]], { epochs: 1 }),
  () => api.update(embedding, [...edges, [1, "new"]]),
  () => api.embed(graph, { features: embedding, dimensions: 8 }),
];

test("prone keeps the groups of points whose weights fall off as exp(−d²), however light they get", async () => {
  const random = randomSource(1);
  for (const gap of [3, 6, 13, 19]) {
    const points = range(100).map((point) => [
      gap * (point % 2) + random(),
      gap * ((point >> 1) % 2) + random(),
    ]);
    const squared = (a, b) => (points[a][0] - points[b][0]) ** 2 + (points[a][1] - points[b][1]) ** 2;
    const weighted = clique(100, 0).map(([a, b]) => [a, b, Math.max(Math.exp(-squared(a, b)), 1e-300)]);
    const embedding = await api.prone(weighted, { dimensions: 8, seed: 1 });
    assertFinite(embedding.vectors, "vectors");
    assert.equal(await purity(embedding, (id) => id % 4), 1);
  }
});

test("prone drops self-loops, as its authors' code does", async () => {
  const plain = edges.filter(([a, b]) => a !== b);
  const looped = await api.prone([...plain, [1, 1], [2, 2], ["x", "x"]], { dimensions: 8, seed: 1 });
  assert.deepEqual(
    looped.vectors,
    (await api.prone([...plain, ["x", "x"]], { dimensions: 8, seed: 1 })).vectors,
  );
  assert.deepEqual(looped.report.untrained, ["x"]);
});

for (const [name, weight] of Object.entries({
  tiny: () => 5e-324,
  huge: () => 1e305,
  "of every size": (at) => 10 ** (((at * 37) % 601) - 300),
  "with one giant": (at) => (at === 0 ? 1e308 : 1e-300),
})) {
  test(`weights that are ${name} give finite results`, async () => {
    const distinct = [...new Map(edges.map((edge) => [`${edge.toSorted()}`, edge])).values()];
    const graph = await api.readGraph(
      distinct.map((edge, at) => [...edge, weight(at)]),
      { weighted: true },
    );
    const options = { dimensions: 8, seed: 1 };
    const methods = [api.embed, api.prone, api.node2vec, api.deepwalk, api.line];
    await assertAllFinite(methods.map((train) => () => train(graph, options)));
    await assertAllFinite([
      () => api.evaluateLinks(graph, options),
      ...analyses(await api.embed(graph, options), graph),
    ]);
  });
}

for (const [name, size] of Object.entries({
  tiny: () => 1e-30,
  large: () => 1e15,
  "as large as floats go": () => 2e38,
  "of every size": (row) => 10 ** (((row * 7) % 80) - 42),
})) {
  test(`vectors that are ${name} give finite results`, async () => {
    const vectors = blobs({ count: 120, groups: 4, noise: 0.5 }).map((values, row) =>
      values.map((x) => x * size(row)),
    );
    const embedding = await api.loadEmbedding({ ids: range(120), vectors });
    await assertAllFinite(analyses(embedding, await api.readGraph(edges)), !["tiny", "large"].includes(name));
  });
}
