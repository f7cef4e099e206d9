import type { ControlOptions } from "../control.js";
import { type LoadOptions, readVectors } from "../formats/read/load.js";
import type { ByteInput } from "../io/bytes.js";
import { Embedding } from "./embedding.js";

/** Reads a safetensors, word2vec (text or binary) or CSV file, gzipped or not. The content tells which. */
export async function loadEmbedding(
  input: ByteInput,
  options?: LoadOptions & ControlOptions,
): Promise<Embedding> {
  const { index, dimensions, vectors, nodeKinds, report } = await readVectors(input, options);
  return new Embedding(index, { dimensions, values: vectors, kinds: nodeKinds }, report);
}
