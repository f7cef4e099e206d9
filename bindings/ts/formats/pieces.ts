// What the writers share. Each makes its file a few megabytes at a time, so that no export needs a
// second whole copy of the vectors, or holds up the caller's thread.
import type { ControlOptions } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";

export type Piece = Uint8Array<ArrayBuffer>;
export type Writer = (from: Embedding, control: ControlOptions) => AsyncIterable<Piece>;

export interface Batch {
  ids: readonly string[];
  /** A view of the embedding's own vectors. */
  values: Float32Array;
}

const valuesPerBatch = 2 ** 19;

export const utf8 = (text: string): Piece => new TextEncoder().encode(text);

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Piece =>
  new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);

/** The rows in batches. Between two, it reports progress and lets the caller's other tasks run. */
export async function* batches(
  from: Embedding,
  { signal, onProgress }: ControlOptions,
): AsyncIterable<Batch> {
  const { ids, dimensions, vectors } = from;
  const rows = Math.ceil(valuesPerBatch / Math.max(dimensions, 32));
  let rested = performance.now();
  for (let first = 0; first < ids.length; first += rows) {
    signal?.throwIfAborted();
    onProgress?.({ phase: "writing", fraction: first / ids.length });
    const end = first + rows;
    yield { ids: ids.slice(first, end), values: vectors.subarray(first * dimensions, end * dimensions) };
    if (performance.now() - rested < 25) continue;
    await new Promise((resolve) => setTimeout(resolve));
    rested = performance.now();
  }
  onProgress?.({ phase: "writing", fraction: 1 });
}

/** For the parts of a file that are quick to write, next to its vectors. */
export const silently = ({ signal }: ControlOptions): ControlOptions => ({ signal });
