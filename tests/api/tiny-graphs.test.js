// Every method and mode, with its default budget, on the smallest graphs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deepwalk, embed, line, node2vec, prone, readGraph } from "node2vec-wasm";
import { assertInRange, seeds } from "./support/embeddings.js";
import { clique, range, text } from "./support/shapes.js";

const path = (size) => range(size - 1).map((node) => [node, node + 1]);
const ring = (size) => [...path(size), [size - 1, 0]];
const star = (size) => range(size - 1).map((leaf) => [0, leaf + 1]);
const shapes = {
  "a self-loop": [[0, 0]],
  "two self-loops": [
    [0, 0],
    [1, 1],
  ],
  "an edge": path(2),
  "an edge with a loop": [
    [0, 1],
    [1, 1],
  ],
  "two edges apart": [
    [0, 1],
    [2, 3],
  ],
  "a triangle": ring(3),
  "a clique of 4": clique(4, 0),
  "a clique of 8": clique(8, 0),
  "a ring of 4": ring(4),
  "a ring of 7": ring(7),
  "a path of 3": path(3),
  "a path of 8": path(8),
  "a star of 5": star(5),
  "a star of 20": star(20),
};

const trainerModes = ["skip-gram", "cbow"].flatMap((architecture) =>
  [{}, { tied: true }, { tied: true, subsample: 0 }, { objective: "hierarchical-softmax" }].map((mode) => ({
    architecture,
    ...mode,
  })),
);
const modes = [
  ...trainerModes.flatMap((mode) => [
    [embed, mode],
    [node2vec, mode],
  ]),
  [embed, { oneWay: true }],
  [deepwalk, {}],
  ...[1, 2, "both"].map((order) => [line, { order }]),
];

for (const [name, edges] of Object.entries(shapes)) {
  test(`${name} trains in every method and mode`, async () => {
    for (const [turn, seed] of seeds.entries()) {
      const graph = await readGraph(text(edges), { directed: turn % 3 === 2 });
      const dimensions = [16, 2, 8][turn % 3];
      for (const [train, mode] of modes) {
        const failed = (error) =>
          assert.fail(`${train.name} ${JSON.stringify({ ...mode, seed })}: ${error.message}`);
        await train(graph, { ...mode, dimensions, seed, threads: 1 })
          .then(assertInRange)
          .catch(failed);
      }
      assert.ok((await prone(graph, { dimensions, seed })).vectors.every(Number.isFinite));
    }
  });
}
