// The package used from inside its own inputs and callbacks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { loadEmbedding, node2vec, project, randomWalks, readGraph } from "node2vec-wasm";
import { communities, range, text } from "./support/shapes.js";

const graph = await readGraph(text(communities(300, 3)));
const quick = { dimensions: 8, epochs: 1, numWalks: 1, seed: 1 };

/** The edges of the path from `name`0 to `name`2, by way of walks on a graph that must be read first. */
async function* pathByWalks(name) {
  const path = `${name}0 ${name}1\n${name}1 ${name}2`;
  for await (const walk of randomWalks(path, { directed: true, numWalks: 1, from: [`${name}0`] })) {
    for (const at of range(walk.length - 1)) yield [walk[at], walk[at + 1]];
  }
}

const pathIds = (name) => range(3).map((at) => `${name}${at}`);

test("many reads at once may take their edges from walks", async () => {
  const names = range(12).map((index) => `n${index}-`);
  const graphs = await Promise.all(names.map((name) => readGraph(pathByWalks(name))));
  assert.deepEqual(
    graphs.map(({ ids }) => ids),
    names.map(pathIds),
  );
});

test("reads nest deeper than there are engines, each keeping its own state", async () => {
  async function* nested(depth) {
    yield [`before${depth}`, "hub"];
    if (depth > 0) for (const id of (await readGraph(nested(depth - 1))).ids) yield [id, "hub"];
  }
  const { ids } = await readGraph(nested(7));
  assert.deepEqual(ids.toSorted(), [...range(8).map((depth) => `before${depth}`), "hub"]);
});

test("a read that is cancelled or fails leaves those that share its engine alone", async () => {
  async function* outer(name) {
    yield [`${name}0`, `${name}1`];
    const controller = new AbortController();
    const onProgress = () => controller.abort("enough");
    await assert.rejects(
      readGraph("a b", { signal: controller.signal, onProgress }),
      (why) => why === "enough",
    );
    await assert.rejects(readGraph("a b", { onProgress: () => assert.fail("mine") }), /mine/);
    await assert.rejects(readGraph("a b 1\nb c\nd"), { code: "INVALID_INPUT" });
    yield [`${name}1`, `${name}2`];
  }
  const graphs = await Promise.all([..."abc"].map((name) => readGraph(outer(name))));
  assert.deepEqual(
    graphs.map(({ ids }) => ids),
    [..."abc"].map(pathIds),
  );
});

test("a callback may wait for other calls, and for its own", async () => {
  const inner = [];
  const outer = range(4).map((index) =>
    node2vec(graph, {
      ...quick,
      async onProgress() {
        inner[index] ??= node2vec("a b", quick);
        await Promise.all([inner[index], outer[index]]);
      },
    }),
  );
  await Promise.all(outer);
  for (const { ids } of await Promise.all(inner)) assert.deepEqual(ids, ["a", "b"]);
});

// The test runner fails a test that leaves a rejection unhandled.
test("an async callback that rejects makes its call reject", async () => {
  const embedding = await node2vec(graph, quick);
  const stored = await embedding.export("safetensors");
  const onProgress = async () => assert.fail("mine");
  const calls = [
    () => node2vec(graph, { ...quick, onProgress }),
    () => node2vec(graph, { epochs: 100_000, onProgress: () => setTimeout(20).then(onProgress) }),
    () => readGraph("a b", { onProgress }),
    () => randomWalks(graph, { numWalks: 1, onProgress }).batches()[Symbol.asyncIterator]().next(),
    () => embedding.export("word2vec-binary", { onProgress }),
    () => loadEmbedding(stored, { onProgress }),
    () => project(embedding, { method: "tsne", onLayout: onProgress }),
  ];
  for (const call of calls) await assert.rejects(call, /mine/);
  assert.deepEqual((await node2vec(graph, quick)).vectors, embedding.vectors);
});
