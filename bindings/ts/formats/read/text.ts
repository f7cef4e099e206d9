import { sendText, withReader } from "../../engine/feed.js";
import type { ArgsOf, ResultOf } from "../../engine/jobs/index.js";
import type { TextChunk } from "../../engine/jobs/reader.js";
import type { Piece } from "../../io/bytes.js";
import { unguarded } from "../csv.js";
import type { Collector } from "./collector.js";

/** Reads word2vec text or a table. */
export function readText(
  chunks: AsyncIterable<Piece>,
  into: Collector,
  {
    header,
    delimiter,
    numbered,
    hasSchema,
    encoding,
    signal,
  }: Omit<ArgsOf<"readTextRows">, keyof TextChunk> & { encoding?: string; signal?: AbortSignal },
): Promise<void> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const take = (rows: ResultOf<"readTextRows">) => {
    into.addRows(rows.values, rows.dimensions);
    for (const [row, end] of rows.idEnds.entries()) {
      const id = decoder.decode(rows.ids.subarray(rows.idEnds[row - 1], end));
      into.addId(rows.table ? unguarded(id) : id, rows.lines[row]);
    }
  };
  // The loader reports its own progress.
  const source = { chunks, fraction: () => 0 };
  return withReader({ signal }, (lease) =>
    sendText(lease, source, {
      job: "readTextRows",
      args: { header, delimiter, numbered, hasSchema },
      encoding,
      take,
    }),
  );
}
