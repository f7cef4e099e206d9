// Embeddings made to order, and checks on trained ones.
import assert from "node:assert/strict";
import { loadEmbedding } from "node2vec-wasm";
import { randomSource } from "./random.js";
import { range } from "./shapes.js";

/** An embedding of these rows, whose ids are their positions. */
export function embeddingOf(rows) {
  const lines = rows.map((row, id) => `${id} ${row.join(" ")}\n`);
  return loadEmbedding(`${rows.length} ${rows[0].length}\n${lines.join("")}`);
}

/** Row i lies near centre i % groups. */
export function blobs({ count, groups, noise, dimensions = 12 }) {
  const random = randomSource(1);
  const centres = range(groups).map(() => range(dimensions).map(() => 2 * random() - 1));
  return range(count).map((row) => centres[row % groups].map((x) => x + noise * (2 * random() - 1)));
}

/** The share of `ids` whose nearest neighbour is in their own group. */
export async function purity(embedding, groupOf, ids = embedding.ids) {
  const nearest = await embedding.mostSimilarBatch(ids, { top: 1 });
  return ids.filter((id, index) => groupOf(id) === groupOf(nearest[index][0].id)).length / ids.length;
}

export const lengthOf = (embedding, id) => Math.hypot(...embedding.vector(id));

/** Every vector is finite and not zero, and too short for any of its values to have met the fixed-point limit. */
export function assertInRange(embedding) {
  assert.deepEqual(embedding.report.untrained, []);
  const lengths = embedding.ids.map((id) => lengthOf(embedding, id));
  assert.ok(
    lengths.every((length) => length > 0 && length < 7.01),
    `lengths up to ${lengths.reduce((a, b) => Math.max(a, b))}`,
  );
}

/** Negative sampling has learnt something: an untrained model's loss is log 2, which is 0.693. */
export function assertLossFell({ report }) {
  assert.ok(report.loss < 0.6, `loss ${report.loss}`);
}

/** The seeds that a test of learning runs with. SEEDS=n tries n others. */
export const seeds = process.env.SEEDS
  ? range(Number(process.env.SEEDS)).map((seed) => seed + 100)
  : [1, 2, 3];
