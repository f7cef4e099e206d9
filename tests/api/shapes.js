// Graphs of known shape, as edge-list text, and checks that training tests share.
import assert from "node:assert/strict";

export const range = (count) => Array.from({ length: count }, (_, index) => index);
export const text = (edges) => edges.map((edge) => edge.join(" ")).join("\n");

export const clique = (size, prefix) =>
  range(size).flatMap((a) => range(a).map((b) => [prefix + a, prefix + b]));
export const twoCliques = text([...clique(5, "a"), ...clique(5, "b"), ["a0", "b0"]]);

/** Node n is in community n % count, and a tenth of its edges go anywhere. */
export function communities(nodes, count) {
  let state = 1;
  const below = (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  return range(nodes * 5).map((edge) => {
    const node = edge % nodes;
    return [node, below(10) === 0 ? below(nodes) : below(nodes / count) * count + (node % count)];
  });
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
