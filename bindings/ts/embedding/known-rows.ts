import { invalidInput } from "../errors.js";
import { noNode } from "../ids.js";
import { show } from "../options.js";
import type { Embedding } from "./embedding.js";

/** Each id's row of `embedding`, or `noNode` if it has no trained one. At least one must have. @internal */
export function knownRowsOf(
  ids: readonly string[],
  embedding: Embedding,
  both = "The graph and the embedding",
): Uint32Array {
  const untrained = new Set(embedding.report.untrained);
  const rows = new Uint32Array(ids.length);
  ids.forEach((id, node) => {
    const row = embedding.ids[node] === id ? node : embedding.index.find(id);
    rows[node] = row === undefined || untrained.has(id) ? noNode : row;
  });
  if (rows.some((row) => row !== noNode)) return rows;
  throw invalidInput(
    `${both} share no node. Their ids look like ${show(ids[0])} and ${show(embedding.ids[0])}.`,
  );
}
