// Nodes and edges as values that JSON can hold, with nothing large or circular.
import { invalidInput } from "../errors.js";
import { plainValue } from "../io/csv-rows.js";
import { show } from "../options.js";
import { isBuiltIn } from "../values.js";

/** @internal */
export type Fields = Record<string, unknown>;

/** @internal */
export const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** @internal */
export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

/** JSON would turn NaN into null and refuse a bigint. What is left out is reported as missing. */
function idValue(value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (!isObject(value) || Array.isArray(value)) return value;
  const { id, key, name, label, index } = isObject(value.data) && !("id" in value) ? value.data : value;
  return { id: idValue(id ?? key), name: name ?? label, index };
}

/** A node or an edge with its plain attributes, and those of its "data" or "attributes". */
function recordValue(record: Fields, ends: readonly unknown[], nested = false): Fields {
  const copy: Fields = Object.create(null);
  for (const name in record) {
    const value = record[name];
    if (ends.includes(name)) copy[name] = idValue(value);
    else if (!nested && (name === "data" || name === "attributes") && isObject(value) && !isList(value))
      copy[name] = recordValue(value, ends, true);
    else copy[name] = plainValue(value);
  }
  // A class may keep them behind getters.
  for (const name of [...ends, "weight"] as string[]) {
    if (!(name in copy) && name in record)
      copy[name] = name === "weight" ? plainValue(record[name]) : idValue(record[name]);
  }
  return copy;
}

/** @internal */
export function nodeValue(node: unknown): unknown {
  return isObject(node) && !Array.isArray(node) ? recordValue(node, ["id", "key"]) : idValue(node);
}

/** `ends` are the names that hold ids. `whole` keeps a row's cells as those of a table. @internal */
export function edgeValue(edge: unknown, ends: readonly unknown[], whole: boolean): unknown {
  if (!isObject(edge)) {
    throw invalidInput(
      `Each edge must be [source, target, weight?] or { source, target }, not ${show(edge)}.`,
    );
  }
  if (!isList(edge)) return recordValue(edge, ends);
  if (whole || edge.length > 3) return Array.from(edge, (cell) => plainValue(cell));
  const row = [idValue(edge[0]), idValue(edge[1])];
  const third = edge[2];
  if (third !== undefined && third !== null)
    row.push(isObject(third) && !isBuiltIn(third, "Date") ? recordValue(third, [], true) : plainValue(third));
  return row;
}
