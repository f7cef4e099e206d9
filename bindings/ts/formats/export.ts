import type { ControlOptions } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { Node2VecError } from "../errors.js";

export type ExportFormat = "word2vec";

/** @internal */
export async function exportEmbedding(
  _from: Embedding,
  format: ExportFormat,
  _options?: ControlOptions,
): Promise<Blob> {
  throw new Node2VecError("INVALID_OPTION", `No writer for ${format}.`);
}
