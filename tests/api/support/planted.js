import { loadEmbedding } from "node2vec-wasm";

/** A seeded source of numbers in [0, 1). */
export function randomSource(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

export const range = (count) => Array.from({ length: count }, (_, index) => index);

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

/** Node i is in community i % groups, and one edge in ten ignores that. */
export function communityEdges({ nodes, groups, degree }) {
  const random = randomSource(2);
  const below = (limit) => Math.floor(random() * limit);
  return range((nodes * degree) / 2).map(() => {
    const source = below(nodes);
    return [source, random() < 0.1 ? below(nodes) : below(nodes / groups) * groups + (source % groups)];
  });
}
