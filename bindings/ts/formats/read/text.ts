import { sendText, withReader } from "../../engine/feed.js";
import type { Piece } from "../../io/bytes.js";
import { unguarded } from "../csv.js";
import type { Collector } from "./collector.js";

/** See src/io/vectors/text_reader.hpp. */
interface TextRows {
  dimensions: number;
  table: boolean;
  ids: Int8Array;
  idEnds: Uint32Array;
  lines: Uint32Array;
  values: Float32Array;
}

/** Reads word2vec text or a table. */
export function readText(
  chunks: AsyncIterable<Piece>,
  into: Collector,
  { header, encoding, signal }: { header?: boolean; encoding?: string; signal?: AbortSignal },
): Promise<void> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const take = (rows: TextRows) => {
    into.addRows(rows.values, rows.dimensions);
    for (const [row, end] of rows.idEnds.entries()) {
      const id = decoder.decode(rows.ids.subarray(rows.idEnds[row - 1], end));
      into.addId(rows.table ? unguarded(id) : id, rows.lines[row]);
    }
  };
  // The loader reports its own progress.
  const source = { chunks, fraction: () => 0 };
  return withReader({ signal }, (lease) =>
    sendText(lease, source, { job: "readTextRows", args: { header }, encoding, take }),
  );
}
