import { type ControlOptions, controlRules } from "../control.js";
import { readArrays, type VectorArrays } from "../formats/read/arrays.js";
import { type LoadOptions, readVectors } from "../formats/read/load.js";
import type { ByteInput } from "../io/bytes.js";
import { parseOptions } from "../options.js";
import { isObject } from "../values.js";
import { Embedding } from "./embedding.js";

export type { VectorArrays };

const isArrays = (input: unknown): input is VectorArrays =>
  isObject(input) && ("ids" in input || "vectors" in input);

/**
 * Reads a safetensors, word2vec (text or binary) or CSV file, gzipped or not: the content tells which. It also
 * takes `{ ids, vectors }` as arrays.
 */
export async function loadEmbedding(
  input: ByteInput | VectorArrays,
  options?: LoadOptions & ControlOptions,
): Promise<Embedding> {
  const { index, dimensions, vectors, nodeKinds, fingerprints, featuresOnly, report } = await (isArrays(input)
    ? readArrays(input, parseOptions(options, controlRules).signal)
    : readVectors(input, options));
  return new Embedding(
    index,
    { dimensions, values: vectors, kinds: nodeKinds, fingerprints, featuresOnly },
    report,
  );
}
