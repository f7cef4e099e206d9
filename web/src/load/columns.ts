// The values in a column of a table of nodes, and what they are most likely for.
import type { NodeColumn } from "node2vec-wasm";

/** A node's values in a column, as text. Only a column of tags can have several. */
export function valuesAt(column: NodeColumn, row: number): string[] {
  if (column.type === "number")
    return Number.isFinite(column.values[row]) ? [String(column.values[row])] : [];
  if (column.type === "category") {
    const category = column.categories[column.codes[row] ?? -1];
    return category === undefined ? [] : [category];
  }
  const codes = column.codes.subarray(column.offsets[row] ?? 0, column.offsets[row + 1] ?? 0);
  return Array.from(codes, (code) => column.categories[code] ?? "");
}

function hasValue(column: NodeColumn, row: number): boolean {
  if (column.type === "number") return Number.isFinite(column.values[row]);
  if (column.type === "category") return (column.codes[row] ?? -1) >= 0;
  return column.offsets[row] !== column.offsets[row + 1];
}

/** The number of rows that have a value in any of these columns. */
export const filledRows = (columns: readonly NodeColumn[], count: number) =>
  new Uint8Array(count).filter((_, row) => columns.some((column) => hasValue(column, row))).length;

const classNames = /label|class|group|cluster|communit|categor|kind|type/i;
/** Whole numbers with no more values than this are taken for codes, whatever the column's name. */
const mostCodes = 12;
/** Codes recur, on this many nodes each or more. */
const nodesPerCode = 4;
/** Text is taken for names if more than this share of its values differ. */
const leastDistinctShare = 0.8;

/** What a column is most likely for. The user can say otherwise. */
export function likelyUse(
  column: NodeColumn,
  title: string,
  count: number,
): "categories" | "numbers" | "names" {
  if (column.type === "tags") return "categories";
  const filled = filledRows([column], count);
  if (column.type === "category") {
    const distinct = new Set(column.codes.filter((code) => code >= 0)).size;
    const mayName = filled > count / 2 || /name|title/i.test(title);
    return mayName && distinct > leastDistinctShare * filled ? "names" : "categories";
  }
  const distinct = new Set(column.values.filter(Number.isFinite));
  const areCodes = classNames.test(title) || distinct.size <= Math.min(mostCodes, filled / nodesPerCode);
  return areCodes && [...distinct].every(Number.isInteger) ? "categories" : "numbers";
}
