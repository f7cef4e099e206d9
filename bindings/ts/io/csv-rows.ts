// Rows from workbooks, Parquet files and JavaScript values become CSV, to be judged like any other table.
import { isBuiltIn } from "../values.js";

/** Objects that lie deeper than this in a cell may be large or circular, and are left out. */
const deepest = 3;

/** A value as JSON can hold it. @internal */
export function plainValue(value: unknown, depth = 0): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value !== "object" || value === null) return undefined;
  if (isBuiltIn(value, "Date")) return value.toJSON() ?? undefined;
  // The points show that these are a vector, and not a set of ids.
  if (isBuiltIn(value, "Float32Array", "Float64Array"))
    return `[${Array.from(value as Float64Array, (item) => (Number.isInteger(item) ? item.toFixed(1) : item))}]`;
  if (depth === deepest) return undefined;
  if (Symbol.iterator in value && !isBuiltIn(value, "Map"))
    return Array.from(value as Iterable<unknown>, (item) => plainValue(item, deepest - Number(depth === 0)));
  const entries = isBuiltIn(value, "Map") ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([name, item]) => [name, plainValue(item, depth + 1)]));
}

function cellOf(value: unknown): string {
  if (typeof value === "number") return Number.isNaN(value) ? "" : String(value);
  const plain = plainValue(value) ?? "";
  return plain === ""
    ? ""
    : `"${(typeof plain === "string" ? plain : JSON.stringify(plain)).replaceAll('"', '""')}"`;
}

/** Lists and objects become JSON. @internal */
export async function* asCsv(
  rows: Iterable<readonly unknown[]>,
  batchLength = 1 << 16,
): AsyncGenerator<string> {
  let text = "";
  for (const row of rows) {
    text += `${Array.from(row, cellOf).join(",")}\n`;
    if (text.length < batchLength) continue;
    yield text;
    text = "";
  }
  yield text;
}
