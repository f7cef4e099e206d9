// Feeds an input to one of the engine's readers, and takes back the ids. See bindings/embind/reader.cpp.
import type { ControlOptions } from "../control.js";
import { type Lease, withEngine } from "../engine/lease.js";
import type { ByteSource } from "../io/bytes.js";
import { pacer } from "../io/pace.js";
import { rejectBinary, Transcoder } from "./text.js";

/** Readers run on one thread, so they do not wait for others to start. @internal */
export function withReader<Result>(
  { signal, onProgress }: ControlOptions,
  work: (lease: Lease) => Promise<Result>,
): Promise<Result> {
  return withEngine({ signal, onProgress, threads: 1 }, work);
}

/** Sends every chunk, preparing each while the engine parses the one before. @internal */
export async function sendText(
  lease: Lease,
  source: Pick<ByteSource, "chunks" | "fraction">,
  encoding: string | undefined,
): Promise<void> {
  const transcoder = new Transcoder(encoding);
  const pending = [Promise.resolve(0)];
  const send = async (chunk: Uint8Array<ArrayBuffer>) => {
    const bytes = transcoder.convert(chunk);
    if (!bytes) throw transcoder.fault(chunk, (await Promise.all(pending)).at(-1) ?? 0);
    const lines = lease.call<number>("readText", { bytes }, { transfer: [bytes.buffer] });
    // It is awaited later, in its turn.
    lines.catch(() => {});
    if (pending.push(lines) > 2) await pending.shift();
  };
  try {
    lease.report("reading", 0);
    for await (const chunk of source.chunks) {
      if (pending.length === 1) rejectBinary(chunk);
      await send(chunk);
      lease.report("reading", source.fraction());
    }
    await send(new Uint8Array());
    await Promise.all(pending);
  } finally {
    // An engine that still owed an answer would be stopped instead of being used again.
    await Promise.allSettled(pending);
  }
  if (source.fraction() < 1) lease.report("reading", 1);
}

/** The strings in `joined`, each of which ends in a NUL. @internal */
export async function splitTexts(joined: Int8Array, signal: AbortSignal | undefined): Promise<string[]> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const pace = pacer(signal);
  const texts: string[] = [];
  for (let at = 0, end = 0; at < joined.length; at = end + 1) {
    end = joined.indexOf(0, Math.min(at + (1 << 17), joined.length - 1));
    for (const text of decoder.decode(joined.subarray(at, end)).split("\0")) texts.push(text);
    await pace();
  }
  return texts;
}
