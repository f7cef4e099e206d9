import { withEngine } from "../engine/lease.js";
import { type Collector, invalid } from "./collector.js";
import { unguarded } from "./csv.js";
import { type Piece, utf8 } from "./pieces.js";

/** See src/formats/text_reader.hpp. */
interface TextRows {
  dimensions: number;
  table: boolean;
  ids: Uint8Array;
  idEnds: Uint32Array;
  lines: Uint32Array;
  values: Float32Array;
}

export function strictDecoder(encoding: string, options?: TextDecoderOptions) {
  const strict = new TextDecoder(encoding, { fatal: true, ...options });
  return (bytes?: Uint8Array, stream = false): string => {
    try {
      return strict.decode(bytes, { stream });
    } catch {
      throw invalid(
        `The file is not safetensors, word2vec or CSV in ${strict.encoding}. If it is text, ` +
          'save it as UTF-8, or set `encoding`, for example to "windows-1252" or "utf-16le".',
      );
    }
  };
}

interface TextJob {
  job: string;
  args: object;
  encoding?: string;
  signal?: AbortSignal;
}

/** Passes a file as UTF-8 to a job that takes `bytes` and `last`, and gives `take` each result. */
export function feedText<Result>(
  chunks: AsyncIterable<Piece>,
  { job, args, encoding = "utf-8", signal }: TextJob,
  take: (result: Result) => void,
): Promise<void> {
  const decode = strictDecoder(encoding);
  return withEngine({ signal, threads: 1 }, async (lease) => {
    const send = async (bytes: Piece, last: boolean) =>
      take(await lease.call<Result>(job, { ...args, bytes, last }, { transfer: [bytes.buffer] }));
    for await (const chunk of chunks) await send(utf8(decode(chunk, true)), false);
    await send(utf8(decode()), true);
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
