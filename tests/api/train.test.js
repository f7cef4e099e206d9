import assert from "node:assert/strict";
import { test } from "node:test";
import { deepwalk, line, node2vec, readGraph, word2vec } from "node2vec-wasm";
import { assertInRange, assertLossFell, purity, seeds } from "./support/embeddings.js";
import { communities, range, text, twoCliques } from "./support/shapes.js";

const edges = communities(600, 6);
const graph = await readGraph(text(edges));
const community = (id) => id % 6;

test("with the defaults, each node of two joined cliques is nearest to its own", async () => {
  for (const seed of range(10))
    assert.equal(await purity(await node2vec(twoCliques, { seed }), (id) => id[0]), 1);
});

test("a directed path of three nodes gives exactly three vectors", async () => {
  const embedding = await node2vec("1 2\n2 3", { directed: true });
  assert.deepEqual(embedding.ids, ["1", "2", "3"]);
  assert.equal(embedding.vectors.length, 3 * 128);
  assertInRange(embedding);
  assertLossFell(embedding);
});

const methods = {
  "skip-gram": (options) => node2vec(graph, { p: 0.5, q: 2, ...options }),
  CBOW: (options) => node2vec(graph, { architecture: "cbow", ...options }),
  "CBOW with a tree": (options) =>
    node2vec(graph, { architecture: "cbow", objective: "hierarchical-softmax", ...options }),
  "tied vectors": (options) => node2vec(graph, { tied: true, ...options }),
  DeepWalk: (options) => deepwalk(graph, { walkLength: 20, ...options }),
  "LINE 1": (options) => line(graph, { order: 1, ...options }),
  "LINE 2": (options) => line(graph, { order: 2, ...options }),
  LINE: (options) => line(graph, options),
};

for (const [name, train] of Object.entries(methods)) {
  test(`${name} finds planted communities, with the same bits on 1, 2, 3 and 8 threads`, async () => {
    const alone = await train({ dimensions: 18, seed: 1, threads: 1 });
    assertInRange(alone);
    for (const seed of seeds)
      assert.ok((await purity(await train({ dimensions: 18, seed }), community)) > 0.9);
    for (const threads of [2, 3, 8]) {
      const shared = await train({ dimensions: 18, seed: 1, threads });
      assert.equal(shared.report.threads, threads);
      assert.deepEqual(shared.vectors, alone.vectors);
    }
  });
}

test("runs without a seed differ, and report options that repeat them", async () => {
  const [first, second] = [await node2vec(twoCliques), await node2vec(twoCliques)];
  assert.notDeepEqual(first.vectors, second.vectors);
  assert.deepEqual((await node2vec(twoCliques, first.report.options)).vectors, first.vectors);
});

test("every step that the options ask for is taken", async () => {
  const { report } = await node2vec(graph, { numWalks: 3, walkLength: 17, epochs: 2, dimensions: 2 });
  assert.equal(report.steps, 600 * 3 * 17 * 2);
});

test("dimensions run from 2 to 1024", async () => {
  for (const dimensions of [2, 7, 1024]) {
    const embedding = await node2vec(twoCliques, { dimensions, seed: 1 });
    assert.equal(embedding.vectors.length, 10 * dimensions);
    assertInRange(embedding);
    assertLossFell(embedding);
  }
});

test("word2vec groups ids that share sequences, be they many and short or one and long", async () => {
  const playlists = range(400).map((list) =>
    range(8).map((at) => `${list % 4}:${(list * 7 + at * 11) % 25}`),
  );
  const genre = (id) => id[0];
  const sorted = playlists.toSorted((a, b) => genre(a[0]) - genre(b[0]));
  for (const seed of seeds) {
    assert.equal(await purity(await word2vec(playlists, { seed }), genre), 1);
    assert.equal(await purity(await word2vec([sorted.flat()], { seed }), genre), 1);
  }
});

test("word2vec refuses what is not a list of lists of ids", async () => {
  for (const input of ["a b", ["a b"], [[]], [["a", null]]]) {
    await assert.rejects(word2vec(input), { code: "INVALID_INPUT" });
  }
});

test("a very wide window learns at the full rate, in skip-gram and in CBOW", async () => {
  const large = await readGraph(text(communities(3000, 10)));
  for (const architecture of ["skip-gram", "cbow"]) {
    const embedding = await node2vec(large, {
      architecture,
      window: 100,
      numWalks: 2,
      dimensions: 32,
      seed: seeds.at(-1),
    });
    assert.ok((await purity(embedding, (id) => id % 10)) > 0.95, architecture);
    assertInRange(embedding);
  }
});
