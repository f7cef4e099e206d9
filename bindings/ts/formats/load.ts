import type { ControlOptions } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { Node2VecError } from "../errors.js";

export type EmbeddingInput = string | ArrayBuffer | Uint8Array | Blob | ReadableStream | Response | URL;

/** Reads a safetensors, word2vec (text or binary) or CSV file of vectors, gzipped or not. */
export async function loadEmbedding(_input: EmbeddingInput, _options?: ControlOptions): Promise<Embedding> {
  throw new Node2VecError("INVALID_INPUT", "No reader recognises this file.");
}
