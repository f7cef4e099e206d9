// Feeds an input to one of the engine's readers, and takes back the ids.
import type { ControlOptions } from "../control.js";
import type { ByteSource, Piece } from "../io/bytes.js";
import { rejectBinary, Transcoder } from "../io/text.js";
import { yielder } from "../io/yielding.js";
import type { ArgsOf, ResultOf } from "./jobs/index.js";
import type { TextChunk, TextJobs } from "./jobs/reader.js";
import { type Lease, withEngine } from "./lease.js";

/** Readers run on one thread, so they do not wait for others to start. @internal */
export function withReader<Result>(
  { signal, onProgress }: ControlOptions,
  work: (lease: Lease) => Promise<Result>,
): Promise<Result> {
  return withEngine({ signal, onProgress, threads: 1 }, work, "reader");
}

/** A job that takes UTF-8 `bytes` and whether they are the `last`, and keeps its state for the lease. */
interface TextJob<Name extends keyof TextJobs> {
  job: Name;
  args: Omit<ArgsOf<Name>, keyof TextChunk>;
  encoding: string | undefined;
  take?(result: ResultOf<Name>): void;
}

const byteOrderMark = [0xef, 0xbb, 0xbf];
/** Chunks that may wait in the engine's queue: enough to keep it busy, and little memory. */
const mostChunksAhead = 2;
/** Ids are decoded about this many bytes at a time, so that other tasks can run in between. */
const decodedBytes = 1 << 17;

/** Sends every chunk, preparing each while the engine parses the one before. @internal */
export async function sendText<Name extends keyof TextJobs>(
  lease: Lease,
  source: Pick<ByteSource, "chunks" | "fraction">,
  { job, args, encoding, take }: TextJob<Name>,
): Promise<void> {
  const transcoder = new Transcoder(encoding);
  const pending: Promise<ResultOf<Name>>[] = [];
  let lines = 0;
  let started = false;
  const receiveAllBut = async (left: number) => {
    while (pending.length > left) {
      const result = await (pending.shift() as (typeof pending)[0]);
      lines += result.lineFeeds;
      take?.(result);
    }
  };
  const send = async (chunk: Piece) => {
    const last = chunk.length === 0;
    if (!started) rejectBinary(chunk);
    let bytes = transcoder.convert(chunk);
    if (!bytes) {
      await receiveAllBut(0);
      throw transcoder.fault(chunk, lines);
    }
    if (!started && byteOrderMark.every((byte, at) => chunk[at] === byte))
      bytes = bytes.subarray(byteOrderMark.length);
    started = true;
    pending.push(lease.call(job, { ...args, bytes, last } as ArgsOf<Name>, { transfer: [bytes.buffer] }));
    // It is awaited later, in its turn.
    pending.at(-1)?.catch(() => {});
    await receiveAllBut(last ? 0 : mostChunksAhead);
  };
  try {
    lease.report("reading", 0);
    for await (const chunk of source.chunks) {
      await send(chunk);
      lease.report("reading", source.fraction());
    }
    await send(new Uint8Array());
  } finally {
    // An engine that still owed an answer would be stopped instead of being used again.
    await Promise.allSettled(pending);
  }
  if (source.fraction() < 1) lease.report("reading", 1);
}

/** The strings in `joined`, each of which ends in a NUL. @internal */
export async function splitTexts(joined: Int8Array, signal: AbortSignal | undefined): Promise<string[]> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const yieldIfDue = yielder(signal);
  const texts: string[] = [];
  for (let at = 0, end = 0; at < joined.length; at = end + 1) {
    end = joined.indexOf(0, Math.min(at + decodedBytes, joined.length - 1));
    for (const text of decoder.decode(joined.subarray(at, end)).split("\0")) texts.push(text);
    await yieldIfDue();
  }
  return texts;
}
