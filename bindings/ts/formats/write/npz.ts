// NumPy's .npz: a zip archive of .npy files. Neither of ours needs `allow_pickle`.

import type { ControlOptions } from "../../control.js";
import type { Piece } from "../../io/bytes.js";
import type { NamedVectors } from "../named-vectors.js";
import { batches, bytesOf, silently, utf8, type Writer } from "./pieces.js";

/** Version 1.0 of the .npy header, padded to a multiple of 64 bytes. */
function npyHeader(type: string, shape: number[]): Piece {
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`;
  const text = utf8(`${fields}${" ".repeat(-(fields.length + 11) & 63)}\n`);
  return Uint8Array.of(0x93, ...utf8("NUMPY"), 1, 0, text.length & 0xff, text.length >> 8, ...text);
}

async function* vectorArray(from: NamedVectors, control: ControlOptions): AsyncIterable<Piece> {
  yield npyHeader("<f4", [from.ids.length, from.dimensions]);
  for await (const { values } of batches(from, control)) yield bytesOf(values);
}

/** NumPy's strings are UTF-32, padded with zeros to one width. */
async function* idArray(from: NamedVectors, control: ControlOptions): AsyncIterable<Piece> {
  const width = from.ids.reduce((most, id) => Math.max(most, id.length), 1);
  const rows = Math.ceil(2 ** 20 / width);
  yield npyHeader(`<U${width}`, [from.ids.length]);
  for await (const batch of batches(from, silently(control))) {
    for (let first = 0; first < batch.ids.length; first += rows) {
      const ids = batch.ids.slice(first, first + rows);
      const codes = new Uint32Array(ids.length * width);
      for (const [row, id] of ids.entries()) {
        let at = row * width;
        for (const letter of id) codes[at++] = letter.codePointAt(0) as number;
      }
      yield bytesOf(codes);
    }
  }
}

export const writeNpz: Writer = async function* (from, control) {
  // Imported late, because it does work as it loads.
  const { makeZip } = await import("./zip.js");
  // A fixed date, so that the same vectors give the same file.
  const lastModified = new Date(1980, 0, 1);
  const archive = makeZip([
    { name: "ids.npy", lastModified, input: idArray(from, control) },
    { name: "vectors.npy", lastModified, input: vectorArray(from, control) },
  ]).getReader();
  for (let read = await archive.read(); !read.done; read = await archive.read()) yield read.value as Piece;
};
