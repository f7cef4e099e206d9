// Vectors that the caller holds in arrays.
import { invalidInput } from "../../errors.js";
import { isId, isList, type NodeId } from "../../ids.js";
import { requireUnicode } from "../../io/utf8.js";
import { show } from "../../options.js";
import type { NamedVectors } from "../named-vectors.js";
import { Collector, checkSize } from "./collector.js";

export interface VectorArrays {
  ids: Iterable<NodeId>;
  /** A row for each id, or all rows in one array, one after another. They are copied. */
  vectors: ArrayLike<number> | readonly ArrayLike<number>[];
}

const isArray = (value: unknown): value is ArrayLike<unknown> & Iterable<unknown> =>
  isList(value) && "length" in value;

/** @internal */
export function readArrays(
  { ids, vectors }: VectorArrays,
  signal: AbortSignal | undefined,
): Promise<NamedVectors> {
  if (!isList(ids) || !isArray(vectors)) {
    throw invalidInput(`\`ids\` and \`vectors\` must be arrays, not ${show(ids)} and ${show(vectors)}.`);
  }
  const names = Array.from(ids, (id) => {
    if (!isId(id)) throw invalidInput(`Each id must be a string or a number, not ${show(id)}.`);
    requireUnicode(String(id));
    return String(id);
  });
  const first: unknown = vectors[0];
  const nested = isArray(first);
  const dimensions = nested ? first.length : vectors.length / names.length;
  if (!(Number.isInteger(dimensions) && dimensions > 0) || (nested && vectors.length !== names.length)) {
    const given = `${vectors.length} ${nested ? `rows, of which the first has ${dimensions} values` : "values"}`;
    throw invalidInput(
      `There must be one vector for each of the ${names.length} ids, but there are ${given}.`,
    );
  }
  checkSize(names.length, dimensions);
  const values = new Float32Array(names.length * dimensions);
  const parts: unknown[] = nested ? Array.from<unknown>(vectors) : [vectors];
  parts.forEach((part, row) => {
    if (!isArray(part) || (nested && part.length !== dimensions)) {
      throw invalidInput(
        `The vector of ${show(names[row])} must be an array of ${dimensions} numbers, like the first.`,
      );
    }
    // A null or a string would silently become a number. As NaN, it is refused with its node's id.
    const numbers =
      ArrayBuffer.isView(part) && typeof part[0] === "number"
        ? part
        : Array.from(part, (value) => (typeof value === "number" ? value : Number.NaN));
    values.set(numbers as ArrayLike<number>, row * dimensions);
  });
  const collector = new Collector();
  for (const id of names) collector.addId(id);
  collector.addRows(values, dimensions);
  return collector.finish(signal, {});
}
