// CSV that a spreadsheet opens with its text intact, and without running any of it.
//
// Where the decimal mark is a comma, spreadsheets split a CSV file at semicolons. They then ignore the quotes
// around a field, so a cell can begin inside one: after any semicolon, tab or line break.
import { boolean, parseOptions } from "../options.js";

export type CsvCell = string | number | boolean | null | undefined;

export interface CsvOptions {
  /**
   * Whether the text begins with U+FEFF, without which Excel on Windows garbles all but ASCII. Default: if the
   * table has such characters. A table that is written in parts needs it on the first part only.
   */
  byteOrderMark?: boolean;
}

/** How a formula begins. Apostrophes before it count too, so that adding one can be undone. */
const formula = String.raw`'*(?:"|[^\S\t\r\n])*[=+\-@＝＋－＠]`;
/** A field that is only a signed number is safe. Some spreadsheets skip a leading tab or line break. */
const fieldStart = String.raw`^(?!'*[+-]\d+(?:\.\d+)?$)(?=${formula}|'*[\t\r])`;
const innerStart = String.raw`(?<=[;\t\r\n])(?=${formula})`;
const guardPlaces = new RegExp(`${fieldStart}|${innerStart}`, "g");
const guards = new RegExp(`(?:${fieldStart}|${innerStart})'`, "g");
/** Readers may split at more than commas, and may trim or skip the rest. */
const needsQuotes = /[",;\t\r\n]|^[\s#]|\s$|^$/;
const signed = /^[+-]/;
const beyondAscii = /[^\0-\x7f]/;

const byteOrderMark = "\uFEFF";

/** What a table that holds these texts begins with. @internal */
export const markFor = (texts: readonly string[]): string =>
  texts.some((text) => beyondAscii.test(text)) ? byteOrderMark : "";

/** @internal */
export function csvCell(cell: CsvCell, alwaysQuoted = false): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = cell.replace(guardPlaces, "'");
  return alwaysQuoted || needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The text that `csvCell` was given, from the field that a CSV reader found. @internal */
export function unguarded(field: string): string {
  return field.includes("'") ? field.replace(guards, "") : field;
}

/**
 * A row, without its line feed. Split at semicolons, a row that begins with a signed number is one formula,
 * and the quotes around its other texts keep them from being part of a valid one.
 * @internal
 */
export function csvRow(row: readonly CsvCell[]): string {
  const isFormula = signed.test(csvCell(row[0]));
  return row.map((cell, column) => csvCell(cell, isFormula && column > 0)).join(",");
}

/** Gives `csvRow` of two of these texts, and a comma. Each text is made into a cell only once. @internal */
export function csvPairs(texts: readonly string[]): (first: number, second: number) => string {
  const cells = texts.map((text) => csvCell(text));
  return (first, second) =>
    signed.test(cells[first] as string)
      ? `${csvRow([texts[first], texts[second]])},`
      : `${cells[first]},${cells[second]},`;
}

/**
 * Rows as CSV text, a line each. Text that a spreadsheet would run as a formula, such as `=1+1`, gets
 * an apostrophe in front.
 */
export function csvTable(rows: Iterable<readonly CsvCell[]>, options?: CsvOptions): string {
  const marked = parseOptions(options, { byteOrderMark: boolean("begin with U+FEFF") }).byteOrderMark;
  const text = Array.from(rows, (row) => `${csvRow(row)}\n`).join("");
  return (marked ?? beyondAscii.test(text)) ? byteOrderMark + text : text;
}
