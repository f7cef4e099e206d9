// CSV that a spreadsheet opens without running any of it.

export type CsvCell = string | number | boolean | null | undefined;

/**
 * Text that a spreadsheet would take for a formula, which a signed number is not. Apostrophes before
 * such text count too, so that adding one can be undone.
 */
const formula = /^'*(?![+-]\d+(\.\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Spreadsheets also split at semicolons and tabs, and readers may trim or skip the rest. */
const needsQuotes = /[",;\t\r\n]|^[\s#]|\s$|^$/;

/** @internal */
export function csvCell(cell: CsvCell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = formula.test(cell) ? `'${cell}` : cell;
  return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The text that `csvCell` was given, from the field that a CSV reader found. @internal */
export function unguarded(field: string): string {
  return field.startsWith("'") && formula.test(field) ? field.slice(1) : field;
}

/**
 * Rows as CSV text, a line each. Text that a spreadsheet would run as a formula, such as `=1+1`, gets
 * an apostrophe in front.
 */
export function csvTable(rows: Iterable<readonly CsvCell[]>): string {
  return Array.from(rows, (row) => `${row.map(csvCell).join(",")}\n`).join("");
}
