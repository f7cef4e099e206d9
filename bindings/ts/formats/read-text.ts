import { withReader } from "../graph/stream.js";
import { rejectBinary, Transcoder } from "../graph/text.js";
import type { Collector } from "./collector.js";
import { unguarded } from "./csv.js";
import type { Piece } from "./pieces.js";

/** See src/formats/text_reader.hpp. */
interface TextRows {
  dimensions: number;
  table: boolean;
  ids: Int8Array;
  idEnds: Uint32Array;
  lines: Uint32Array;
  values: Float32Array;
}

const byteOrderMark = [0xef, 0xbb, 0xbf];

interface TextJob {
  job: string;
  args: object;
  encoding?: string;
  signal?: AbortSignal;
}

/** Passes a file as UTF-8 to a job that takes `bytes` and `last`, and gives `take` each result. */
export function feedText<Result>(
  chunks: AsyncIterable<Piece>,
  { job, args, encoding, signal }: TextJob,
  take: (result: Result) => void,
): Promise<void> {
  const transcoder = new Transcoder(encoding);
  let lines = 0;
  let started = false;
  return withReader({ signal }, async (lease) => {
    const send = async (chunk: Piece) => {
      const last = chunk.length === 0;
      if (!started) rejectBinary(chunk);
      let bytes = transcoder.convert(chunk);
      if (!bytes) throw transcoder.fault(chunk, lines);
      if (!started && byteOrderMark.every((byte, at) => chunk[at] === byte)) bytes = bytes.subarray(3);
      started = true;
      for (let at = bytes.indexOf(0x0a); at >= 0; at = bytes.indexOf(0x0a, at + 1)) lines++;
      take(await lease.call<Result>(job, { ...args, bytes, last }, { transfer: [bytes.buffer] }));
    };
    for await (const chunk of chunks) await send(chunk);
    await send(new Uint8Array());
  });
}

/** Reads word2vec text or a table. */
export function readText(
  chunks: AsyncIterable<Piece>,
  into: Collector,
  { header, encoding, signal }: Pick<TextJob, "encoding" | "signal"> & { header?: boolean },
): Promise<void> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return feedText<TextRows>(chunks, { job: "readTextRows", args: { header }, encoding, signal }, (rows) => {
    into.addRows(rows.values, rows.dimensions);
    for (const [row, end] of rows.idEnds.entries()) {
      const id = decoder.decode(rows.ids.subarray(rows.idEnds[row - 1], end));
      into.addId(rows.table ? unguarded(id) : id, rows.lines[row]);
    }
  });
}
