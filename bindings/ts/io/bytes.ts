// Turns whatever holds a file's content into chunks of bytes.

import { openFile } from "#platform";
import { messageOf, Node2VecError } from "../errors.js";
import { show } from "../options.js";
import { isAsyncIterable, isBuiltIn, isObject } from "../values.js";
import { drain, resume, untilAborted } from "./iterate.js";
import { Utf8Encoder } from "./utf8.js";

/** A file's content, gzipped or not. A string is the content itself, never a path. */
export type ByteInput =
  | string
  | ArrayBuffer
  | ArrayBufferView
  | Blob
  | Response
  | URL
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array | string>;

/** Bytes in a buffer that is not shared. @internal */
export type Piece = Uint8Array<ArrayBuffer>;

/** An opened input. Iterate `chunks` once: leaving the loop early closes the input. @internal */
export interface ByteSource {
  /** The content with gzip undone, in pieces of at most 1 MiB. Each is a copy, free to transfer. */
  chunks: AsyncIterable<Piece>;
  /** The file's name without ".gz", or "". */
  name: string;
  /** The stored size in bytes, where known. */
  size: number | undefined;
  /** How much has been read, from 0 to 1. It stays 0 when the size is not known. */
  fraction(): number;
}

type Parts = AsyncIterable<unknown> | Iterable<unknown>;
type Chunks = AsyncGenerator<Piece, void>;

const chunkSize = 1 << 20;

const isBuffer = (value: unknown) => isBuiltIn(value, "ArrayBuffer", "SharedArrayBuffer");

/** @internal */
export function isByteInput(input: unknown): input is ByteInput {
  return (
    typeof input === "string" ||
    ArrayBuffer.isView(input) ||
    isBuffer(input) ||
    isBuiltIn(input, "Blob", "File", "URL", "ReadableStream") ||
    isAsyncIterable(input) ||
    (isObject(input) && isResponse(input))
  );
}

/** Naming the global `Response` would make Node load its whole HTTP client. */
function isResponse(input: object): input is Response {
  return "bodyUsed" in input && "ok" in input;
}

/** Throws what the caller's input threw, as an error of ours. @internal */
export function unreadable(error: unknown, subject: string | URL, signal: AbortSignal | undefined): never {
  signal?.throwIfAborted();
  if (error instanceof Node2VecError) throw error;
  throw new Node2VecError("INVALID_INPUT", `${subject} could not be read: ${messageOf(error)}`, {
    cause: error,
  });
}

/** An abort also ends a wait for a stream that has stalled. @internal */
export async function openBytes(input: ByteInput, signal?: AbortSignal): Promise<ByteSource> {
  signal?.throwIfAborted();
  const fail = (error: unknown) => unreadable(error, isBuiltIn(input, "URL") ? input : "The input", signal);
  const { pieces, name = "", size } = await open(input, signal).catch(fail);
  let read = 0;
  async function* stored(): Chunks {
    try {
      for await (const chunk of rechunk(pieces, signal)) {
        read += chunk.length;
        yield chunk;
      }
    } catch (error) {
      fail(error);
    }
  }
  return {
    chunks: inflated(stored(), signal),
    name: name.replace(/\.gz$/i, ""),
    size,
    fraction: () => (size ? Math.min(read / size, 1) : 0),
  };
}

async function open(
  input: ByteInput,
  signal: AbortSignal | undefined,
): Promise<{ pieces: Parts; name?: string; size?: number }> {
  if (!isByteInput(input)) {
    throw new Error(`it is ${show(input)}, not text, bytes, a Blob, a stream, a Response or a URL.`);
  }
  if (typeof input === "string") return { pieces: [input], size: input.length };
  if (isBuffer(input) || ArrayBuffer.isView(input)) {
    return { pieces: [input], size: input.byteLength };
  }
  if (isBuiltIn(input, "Blob", "File"))
    return { pieces: slices(input), name: (input as File).name, size: input.size };
  if (isBuiltIn(input, "ReadableStream")) return { pieces: drain(input, signal) };
  if (isBuiltIn(input, "URL")) {
    if (input.protocol !== "file:") return open(await fetch(input, { signal }), signal);
    return { ...(await openFile(input)), name: lastSegment(input.pathname) };
  }
  if (!isResponse(input)) {
    // Node's file streams know their path.
    const path: unknown = Reflect.get(input, "path");
    return { pieces: input, name: typeof path === "string" ? lastSegment(path) : "" };
  }
  if (!input.ok) {
    await input.body?.cancel();
    throw new Error(`the server answered with HTTP status ${input.status}.`);
  }
  if (input.bodyUsed) throw new Error("the response's body has been used already.");
  const length = input.headers.has("content-encoding") ? 0 : Number(input.headers.get("content-length"));
  return {
    pieces: isBuiltIn(input.body, "ReadableStream") ? drain(input.body, signal) : (input.body ?? []),
    name: lastSegment(input.url.replace(/[?#].*/, "")),
    size: length || undefined,
  };
}

const lastSegment = (path: string): string => path.split(/[/\\]/).at(-1) ?? "";

async function* slices(blob: Blob): AsyncGenerator<ArrayBuffer> {
  for (let at = 0; at < blob.size; at += chunkSize) yield blob.slice(at, at + chunkSize).arrayBuffer();
}

function* bytesOf(piece: unknown, text: Utf8Encoder): Generator<Uint8Array> {
  if (typeof piece === "string") {
    for (let at = 0; at < piece.length; at += chunkSize) yield text.encode(piece.slice(at, at + chunkSize));
    return;
  }
  text.finish();
  if (isBuffer(piece)) yield new Uint8Array(piece);
  else if (ArrayBuffer.isView(piece)) yield new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength);
  else throw new Error(`it gives ${show(piece)} in place of bytes.`);
}

/** Copies pieces of any size into full chunks. @internal */
export async function* rechunk(pieces: Parts, signal: AbortSignal | undefined): Chunks {
  let chunk = new Uint8Array(chunkSize);
  let filled = 0;
  const text = new Utf8Encoder();
  for await (const piece of untilAborted(pieces, signal)) {
    for (let bytes of bytesOf(piece, text)) {
      while (bytes.length > 0) {
        const part = bytes.subarray(0, chunkSize - filled);
        chunk.set(part, filled);
        filled += part.length;
        bytes = bytes.subarray(part.length);
        if (filled < chunkSize) continue;
        yield chunk;
        signal?.throwIfAborted();
        chunk = new Uint8Array(chunkSize);
        filled = 0;
      }
    }
  }
  text.finish();
  if (filled > 0) yield chunk.slice(0, filled);
}

async function* inflated(stored: Chunks, signal: AbortSignal | undefined): Chunks {
  const first = await stored.next();
  const chunks = resume(first, stored);
  if (first.value?.[0] !== 0x1f || first.value[1] !== 0x8b) return yield* chunks;
  const { gunzip } = await import("./gzip.js");
  for await (const chunk of gunzip(chunks, chunkSize)) {
    yield chunk;
    signal?.throwIfAborted();
  }
}
