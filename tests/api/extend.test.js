import assert from "node:assert/strict";
import { test } from "node:test";
import { deepwalk, extend, line, loadEmbedding, node2vec, readGraph } from "node2vec-wasm";
import { embeddingOf, lengthOf, purity, seeds } from "./support/embeddings.js";
import { communities, range, text } from "./support/shapes.js";

const edges = communities(600, 6);
const graph = await readGraph(text(edges));
const community = (id) => id % 6;
const isNew = (id) => id >= 540;
const before = await readGraph(text(edges.filter((edge) => !edge.some(isNew))));
const added = graph.ids.filter(isNew);

const methods = {
  node2vec: (options) => node2vec(before, { numWalks: 4, ...options }),
  DeepWalk: (options) => deepwalk(before, { walkLength: 20, ...options }),
  "LINE 1": (options) => line(before, { order: 1, ...options }),
  LINE: (options) => line(before, options),
  "loaded vectors": async (options) =>
    loadEmbedding(await (await node2vec(before, { numWalks: 4, ...options })).export("word2vec")),
};

for (const [name, train] of Object.entries(methods)) {
  test(`extending ${name} trains the new nodes into their community, and keeps the old vectors`, async () => {
    for (const seed of seeds) {
      const old = await train({ dimensions: 16, seed });
      const grown = await extend(old, graph, { seed });
      assert.equal(grown.ids.length, 600);
      assert.deepEqual(grown.vectors.subarray(0, old.vectors.length), old.vectors);
      assert.ok((await purity(grown, community, added)) > 0.9);
      // New nodes start among their neighbours, so being there shows no training.
      const unmoved = await extend(old, graph, { seed, learningRate: 1e-6, epochs: 1, numWalks: 1 });
      const moved = added.filter(
        (id) =>
          Math.hypot(...grown.vector(id).map((value, at) => value - unmoved.vector(id)[at])) >
          0.03 * lengthOf(grown, id),
      );
      assert.ok(moved.length > 0.9 * added.length, `${moved.length} moved`);
    }
  });
}

test("DeepWalk's and LINE's vectors are extended by their own objectives", async () => {
  const options = { dimensions: 16, seed: 1, epochs: 1 };
  const same = async (old, settings) => {
    const anonymous = await loadEmbedding(await old.export("word2vec"));
    assert.deepEqual(
      (await extend(old, graph, { epochs: 1 })).vectors,
      (await extend(anonymous, graph, { seed: 1, epochs: 1, ...settings })).vectors,
    );
  };
  await same(await deepwalk(before, options), { objective: "hierarchical-softmax" });
  await same(await line(before, { ...options, order: 1 }), { window: 1, subsample: 0, tied: true });
  await same(await line(before, { ...options, order: 2 }), { window: 1, subsample: 0 });
  const halves = (await extend(await line(before, options), graph)).vector(added[0]);
  for (const half of [halves.subarray(0, 8), halves.subarray(8)])
    assert.ok(Math.abs(Math.hypot(...half) - 1) < 1e-5);
});

test("a node that was untrained and has gained edges is trained in its place", async () => {
  const old = await node2vec(text(edges), { nodes: ["600", "601"], dimensions: 16, seed: 1 });
  assert.deepEqual(old.report.untrained, ["600", "601"]);
  const grown = await extend(old, text([...edges, [600, 0], [600, 6], [600, 12]]));
  assert.deepEqual(grown.ids, old.ids);
  assert.deepEqual(grown.report.untrained, ["601"]);
  assert.equal(await purity(grown, community, ["600"]), 1);
});

test("loaded vectors of any length are extended, tied or not", async () => {
  for (const length of [1e-4, 6, 1e4]) {
    const old = await embeddingOf(
      range(540).map((node) => range(6).map((at) => length * (at === node % 6 ? 1 : 0.2))),
    );
    for (const tied of [false, true]) {
      const grown = await extend(old, graph, { tied, seed: 1 });
      assert.ok((await purity(grown, community, added)) > 0.9);
      assert.ok(added.every((id) => Math.abs(Math.log(lengthOf(grown, id) / length)) < 1));
    }
  }
});

test("a graph that shares no node with the embedding is refused", async () => {
  await assert.rejects(extend(await embeddingOf([[1, 0]]), "x y"), /share no node/);
});
