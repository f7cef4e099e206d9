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

/** Finite, not zero, far from the limits of the fixed-point range, and no worse than an untrained model. */
export function assertSensible(embedding) {
  assert.deepEqual(embedding.report.untrained, []);
  const lengths = embedding.ids.slice(0, 2000).map((id) => Math.hypot(...embedding.vector(id)));
  assert.ok(Math.min(...lengths) > 0 && Math.max(...lengths) < 30, `lengths up to ${Math.max(...lengths)}`);
  assert.ok(embedding.report.loss < 0.75, `loss ${embedding.report.loss}`);
}
