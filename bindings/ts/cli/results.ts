// The three kinds of result: vectors, tables and reports. Each function checks its destination at once,
// and returns what writes to it later.
import { extname } from "node:path";
import type { Embedding } from "../embedding/embedding.js";
import { type CsvCell, csvTable, markFor } from "../formats/csv.js";
import { checkIds, type ExportFormat, exportFormats } from "../formats/table.js";
import { checkUpdatable, exportPieces, exportRules } from "../formats/write/export.js";
import { choice } from "../options.js";
import { toggle } from "./command.js";
import { UsageError } from "./errors.js";
import { fileName } from "./flags.js";
import type { Invocation } from "./invocation.js";
import type { Output } from "./output.js";
import { counted, printable } from "./terminal.js";

const formats = Object.keys(exportFormats) as ExportFormat[];
const endings = formats
  .flatMap((format) => exportFormats[format].extensions.map((ending) => ({ format, ending })))
  .sort((a, b) => b.ending.length - a.ending.length);

export const outputRule = fileName("the file to write, gzipped if it ends in .gz (default: standard output)");

export const vectorOutputRules = {
  output: fileName(
    `the file to write; its extension picks the format: ${formats.map((format) => exportFormats[format].extensions[0]).join(" ")}, with or without .gz (default: standard output)`,
  ),
  outputFormat: choice(formats, "the format, whatever the extension"),
  updatable: exportRules.updatable,
};

export const resultRules = {
  output: outputRule,
  json: toggle("write JSON, as for a name that ends in .json"),
};

function formatOf({ name, plainName }: Output): ExportFormat {
  if (extname(plainName) === "") return "word2vec";
  const found = endings.find(({ ending }) => plainName.endsWith(ending));
  if (found) return found.format;
  const known = formats.flatMap((format) => exportFormats[format].extensions).join(" ");
  throw new UsageError(
    `No format goes with the name ${name}. End it in one of ${known}, or give --output-format.`,
  );
}

export function vectorOutput(invocation: Invocation) {
  const output = invocation.output();
  const { output: path, outputFormat, updatable } = invocation.given(vectorOutputRules);
  const format = outputFormat ?? formatOf(output);
  if (updatable) checkUpdatable(format);
  const files = [{ output, format }];
  if (output.isTerminal && (path === undefined || !exportFormats[format].mediaType.startsWith("text/"))) {
    throw new UsageError("Name a file for the vectors, as in --output vectors.txt, or redirect them.");
  }
  // The Projector's vectors have no ids, and would be of no use alone.
  if (format === "projector-vectors" && output.isFile) {
    const beside = output.name.replace(/(\.tsv)?(\.gz)?$/i, ".metadata.tsv$2");
    files.push({ output: invocation.output(beside), format: "projector-metadata" });
  }
  return {
    /** Call it before training, so that a long run is not lost to an id. */
    check(ids: readonly string[]): void {
      for (const file of files) checkIds(ids, file.format);
    },
    async write(embedding: Embedding): Promise<void> {
      this.check(embedding.ids);
      for (const file of files)
        await file.output.write(exportPieces(embedding, file.format, { ...invocation.control, updatable }));
      const size = `${counted(embedding.ids.length, "vector")} of ${counted(embedding.dimensions, "dimension")}`;
      invocation.note(`Wrote ${size} to ${files.map((file) => file.output.name).join(" and ")}.`);
    },
  };
}

/** Refuses a name that promises another kind of file than one of `allowed`. */
export function checkExtension({ name, plainName }: Output, allowed: string[]): void {
  if (["", ...allowed].includes(extname(plainName))) return;
  throw new UsageError(`This command cannot write ${name}. End the name in ${allowed.join(" or ")}.`);
}

/** Cells in columns, for people. */
export function aligned(rows: readonly (readonly CsvCell[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell ?? ""))));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.slice(0, -1).entries()) {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(cell.length, 40));
    }
  }
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return cells.map((row) => `${line(row).trimEnd()}\n`).join("");
}

/** Seven digits are all that a 32-bit float has, and a double would print seventeen. */
export const rounded = (value: number): number => Number(value.toPrecision(7));

const asJson = (value: unknown) => `${JSON.stringify(value, undefined, 2)}\n`;
const wantsJson = (invocation: Invocation, output: Output) =>
  invocation.given(resultRules).json ?? extname(output.plainName) === ".json";

/** Millions of rows would not fit in one string. */
const rowsPerPiece = 10_000;

function* batchesOf(rows: Iterable<CsvCell[]>): Generator<CsvCell[][]> {
  const batch: CsvCell[][] = [];
  for (const row of rows) if (batch.push(row) === rowsPerPiece) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}

/** `asJson` of a record for each row. */
function* jsonPieces(columns: string[], rows: Iterable<CsvCell[]>): Generator<string> {
  const record = (row: CsvCell[]) => Object.fromEntries(columns.map((column, at) => [column, row[at]]));
  let opening = "[";
  for (const batch of batchesOf(rows)) {
    yield opening + asJson(batch.map(record)).slice("[".length, -"\n]\n".length);
    opening = ",";
  }
  yield opening === "[" ? "[]\n" : "\n]\n";
}

/** Rows, as CSV in a file or a pipe and in columns on a terminal. JSON is `whole`, or else the rows. */
export function tableOutput(invocation: Invocation, path?: string) {
  const output = invocation.output(path);
  checkExtension(output, [".csv", ".json", ".txt"]);
  const json = path ? extname(output.plainName) === ".json" : wantsJson(invocation, output);
  return (columns: string[], rows: Iterable<CsvCell[]>, whole?: unknown): Promise<void> => {
    if (json) return output.write(whole ? [asJson(whole)] : jsonPieces(columns, rows));
    if (output.isTerminal) return output.write([aligned([columns, ...rows])]);
    const asCsv = (batch: CsvCell[][]) => csvTable(batch, { byteOrderMark: false });
    const pieces = [asCsv([columns]), ...Array.from(batchesOf(rows), asCsv)];
    return output.write([output.feedsProgram ? "" : markFor(pieces), ...pieces]);
  };
}

/** Text for people, or `whole` as JSON. */
export function reportOutput(invocation: Invocation) {
  const output = invocation.output();
  checkExtension(output, [".txt", ".json"]);
  return (report: string, whole: unknown) =>
    output.write([wantsJson(invocation, output) ? asJson(whole) : report]);
}
