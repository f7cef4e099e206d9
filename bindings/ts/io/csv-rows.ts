// Rows from workbooks, Parquet files and JavaScript values become CSV, to be judged like any other table.
import { isBuiltIn } from "../values.js";

const bigintAsText = (_: string, value: unknown) => (typeof value === "bigint" ? String(value) : value);

function cellOf(value: unknown): string {
  if (typeof value === "number") return Number.isNaN(value) ? "" : String(value);
  if (value === undefined || value === null || typeof value === "function") return "";
  if (typeof value !== "object") return `"${String(value).replaceAll('"', '""')}"`;
  if (isBuiltIn(value, "Date")) return Number.isNaN(value.getTime()) ? "" : value.toISOString();
  if (!(Symbol.iterator in value)) return "";
  const items = [...(value as Iterable<unknown>)].filter((item) => typeof item !== "object");
  return cellOf(JSON.stringify(items, bigintAsText).replace(/"(-?\d+)"/g, "$1"));
}

/** A list becomes JSON, and any other object an empty cell. @internal */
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
