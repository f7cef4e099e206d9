// The formats that have one row per node.

import type { ControlOptions } from "../../control.js";
import { runJob } from "../../engine/lease.js";
import type { Piece } from "../../io/bytes.js";
import { csvCell, csvTable, markFor } from "../csv.js";
import type { NamedVectors } from "../named-vectors.js";
import { batches, bytesOf, oneAhead, pack, utf8, type Writer } from "./pieces.js";

function textRows(
  from: NamedVectors,
  control: ControlOptions,
  separator: string,
  prefix: (id: string) => string,
): AsyncIterable<Piece> {
  const style = { dimensions: from.dimensions, separator: separator.charCodeAt(0) };
  return oneAhead(batches(from, control), (batch) => {
    const values = batch.values.slice();
    const args = { ...pack(batch.ids.map(prefix)), ...style, values };
    return runJob(control, "writeTextRows", args, { transfer: [values.buffer] });
  });
}

export const valueColumns = (length: number) => Array.from({ length }, (_, column) => `v${column}`);

const word2vecHeader = ({ ids, dimensions }: NamedVectors) => utf8(`${ids.length} ${dimensions}\n`);

export const writeWord2vec: Writer = async function* (from, control) {
  yield word2vecHeader(from);
  yield* textRows(from, control, " ", (id) => `${id} `);
};

/** Each row ends in a line feed, as the original word2vec writes it. */
export const writeWord2vecBinary: Writer = async function* (from, control) {
  yield word2vecHeader(from);
  const rowBytes = 4 * from.dimensions;
  for await (const { ids, values } of batches(from, control)) {
    const { bytes: prefixes, ends } = pack(ids.map((id) => `${id} `));
    const floats = bytesOf(values);
    const piece = new Uint8Array(prefixes.length + floats.length + ids.length);
    for (const [row, end] of ends.entries()) {
      const start = ends[row - 1] ?? 0;
      const skipped = row * (rowBytes + 1);
      piece.set(prefixes.subarray(start, end), skipped + start);
      piece.set(floats.subarray(row * rowBytes, (row + 1) * rowBytes), skipped + end);
      piece[skipped + end + rowBytes] = 0x0a;
    }
    yield piece;
  }
};

export const writeCsv: Writer = async function* (from, control) {
  yield utf8(markFor(from.ids) + csvTable([["id", ...valueColumns(from.dimensions)]]));
  yield* textRows(from, control, ",", (id) => `${csvCell(id)},`);
};

export const writeProjectorVectors: Writer = (from, control) => textRows(from, control, "\t", () => "");

/** The Projector takes a file of one column to have no header. */
export const writeProjectorMetadata: Writer = async function* (from, control) {
  for await (const { ids } of batches(from, control)) yield utf8(`${ids.join("\n")}\n`);
};
