import type { ControlOptions } from "../control.js";
import { withEngine } from "../engine/lease.js";
import type { Collector } from "./collector.js";
import { unguarded } from "./csv.js";
import type { Piece } from "./pieces.js";

/** See src/formats/text_reader.hpp. */
interface TextRows {
  dimensions: number;
  table: boolean;
  ids: Uint8Array;
  idEnds: Uint32Array;
  lines: Uint32Array;
  values: Float32Array;
}

/** Reads word2vec text or a table, from chunks of UTF-8. */
export function readText(
  chunks: AsyncIterable<Piece>,
  into: Collector,
  { header, signal }: ControlOptions & { header?: boolean },
): Promise<void> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return withEngine({ signal, threads: 1 }, async (lease) => {
    const read = async (bytes: Piece, last: boolean) => {
      const inputs = { transfer: [bytes.buffer] };
      const rows = await lease.call<TextRows>("readTextRows", { bytes, last, header }, inputs);
      into.addRows(rows.values, rows.dimensions);
      for (const [row, end] of rows.idEnds.entries()) {
        const id = decoder.decode(rows.ids.subarray(rows.idEnds[row - 1], end));
        into.addId(rows.table ? unguarded(id) : id, rows.lines[row]);
      }
    };
    for await (const bytes of chunks) await read(bytes, false);
    await read(new Uint8Array(), true);
  });
}
