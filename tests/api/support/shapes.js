// Graphs of known shape, as edge-list text.
import { randomBelow } from "./random.js";

export const range = (count) => Array.from({ length: count }, (_, index) => index);
export const text = (edges) => edges.map((edge) => edge.join(" ")).join("\n");

export const clique = (size, prefix) =>
  range(size).flatMap((a) => range(a).map((b) => [prefix + a, prefix + b]));
export const twoCliques = text([...clique(5, "a"), ...clique(5, "b"), ["a0", "b0"]]);

/** Node n is in community n % count, and a tenth of its edges go anywhere. */
export function communities(nodes, count, degree = 10) {
  const below = randomBelow(2);
  return range((nodes * degree) / 2).map(() => {
    const node = below(nodes);
    return [node, below(10) === 0 ? below(nodes) : below(nodes / count) * count + (node % count)];
  });
}
