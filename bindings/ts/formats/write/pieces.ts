// Files are written a few megabytes at a time, so that the engine never needs a whole copy of
// the vectors, and the caller's thread is never held up.

import { type ControlOptions, reportProgress } from "../../control.js";
import type { Piece } from "../../io/bytes.js";
import { yielder } from "../../io/yielding.js";
import type { NamedVectors } from "../named-vectors.js";

export type Writer = (
  from: NamedVectors,
  control: ControlOptions & { updatable?: boolean },
) => AsyncIterable<Piece>;

export interface Batch {
  ids: readonly string[];
  /** A view of the embedding's own vectors. */
  values: Float32Array;
}

const valuesPerBatch = 2 ** 19;

export const rowsPerBatch = (dimensions: number): number =>
  Math.ceil(valuesPerBatch / Math.max(dimensions, 32));

export const utf8 = (text: string): Piece => new TextEncoder().encode(text);

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Piece =>
  new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);

/** The UTF-8 of `texts` back to back, and where each ends. */
export function pack(texts: readonly string[]): { bytes: Piece; ends: Uint32Array } {
  const encoder = new TextEncoder();
  const room = new Uint8Array(3 * texts.reduce((sum, text) => sum + text.length, 0));
  let length = 0;
  const ends = Uint32Array.from(texts, (text) => {
    length += encoder.encodeInto(text, room.subarray(length)).written;
    return length;
  });
  return { bytes: room.slice(0, length), ends };
}

/** The rows in batches, with a progress report before each. */
export async function* batches(
  from: NamedVectors,
  { signal, onProgress }: ControlOptions,
): AsyncIterable<Batch> {
  const { ids, dimensions, vectors } = from;
  const rows = rowsPerBatch(dimensions);
  const yieldIfDue = yielder(signal);
  for (let first = 0; first < ids.length; first += rows) {
    await reportProgress({ onProgress }, { phase: "writing", fraction: first / ids.length });
    const end = first + rows;
    yield { ids: ids.slice(first, end), values: vectors.subarray(first * dimensions, end * dimensions) };
    await yieldIfDue();
  }
  await reportProgress({ onProgress }, { phase: "writing", fraction: 1 });
}

/** Formats each batch in turn. While the engine formats one, the last is written and the next is prepared. */
export async function* oneAhead<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  format: (item: Item) => Promise<Piece>,
): AsyncIterable<Piece> {
  let pending: Promise<Piece> | undefined;
  for await (const item of items) {
    const piece = await pending;
    pending = format(item);
    // It is awaited in its turn, unless the consumer stops first.
    pending.catch(() => {});
    if (piece) yield piece;
  }
  if (pending) yield pending;
}

/** For the parts of a file that are quick to write, next to its vectors. */
export const silently = ({ signal }: ControlOptions): ControlOptions => ({ signal });
