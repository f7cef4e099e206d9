import assert from "node:assert/strict";
import { test } from "node:test";
import { node2vec } from "node2vec-wasm";
import { lengthOf } from "../api/support/embeddings.js";
import { range, text } from "../api/support/shapes.js";

test("a job that crosses 2 GB gives the right vectors at its far end", async () => {
  const pairs = range(270_000).map((pair) => [`${pair}a`, `${pair}b`]);
  // Tied vectors draw the two ends of an edge together from the first step. At the start they are unrelated.
  const options = {
    dimensions: 1024,
    numWalks: 2,
    walkLength: 2,
    epochs: 1,
    tied: true,
    learningRate: 0.1,
    seed: 1,
  };
  const embedding = await node2vec(text(pairs), options);
  assert.ok(embedding.vectors.byteLength > 2 ** 31);
  assert.deepEqual(embedding.report.untrained, []);
  for (const pair of [0, 269_999]) {
    assert.ok(embedding.similarity(`${pair}a`, `${pair}b`) > 0.15);
    assert.ok(Math.abs(embedding.similarity(`${pair}a`, "1000b")) < 0.15);
    assert.ok(lengthOf(embedding, `${pair}b`) < 1);
  }
  await assert.rejects(embedding.mostSimilar("0a"), { code: "TOO_LARGE", message: /2\.1 GB/ });
});
