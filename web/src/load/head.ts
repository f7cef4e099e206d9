// A look at a file that does not depend on being able to read it: its first rows, and the line at fault.
import { type ControlOptions, readGraph, readNodes, type TableOptions } from "node2vec-wasm";
import Papa from "papaparse";
import { valuesAt } from "./columns.js";

/** The first rows of a table. A column without a heading has the name "". */
export interface Head {
  names: string[];
  rows: string[][];
}

/** So many characters and rows are enough to guess by. */
const headLength = 1 << 16;
const mostRows = 2000;
/** The widest of so many rows says how many columns there are. */
const rowsMeasured = 5;
/** A line at fault is shown up to this many characters. */
const longestLine = 200;

/** XML, JSON, Pajek, Matrix Market, GML, and anything binary. */
const noTable = /^\s*(<[?!a-z]+[\s>-]|[{[*]|%%MatrixMarket)|(^|\n)graph\s*\[|\0/i;

export const isNumber = (text: string) => text.trim() !== "" && Number.isFinite(Number(text));

const startsWith = async (file: Blob, ...bytes: number[]) =>
  new Uint8Array(await file.slice(0, bytes.length).arrayBuffer()).join() === bytes.join();

const isGzip = (file: Blob) => startsWith(file, 0x1f, 0x8b);
export const isZip = (file: Blob) => startsWith(file, 0x50, 0x4b, 3, 4);
const isParquet = async (file: Blob) => (await file.slice(0, 4).text()) === "PAR1";

/** The file's text in pieces, unpacked if it is gzipped. It ends quietly where the file is damaged. */
async function* textOf(file: Blob, encoding = "utf-8"): AsyncGenerator<string> {
  const bytes = (await isGzip(file))
    ? file.stream().pipeThrough(new DecompressionStream("gzip"))
    : file.stream();
  const reader = bytes.pipeThrough(new TextDecoderStream(encoding)).getReader();
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) yield piece.value;
  } catch {
    // The package reports the damage.
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The whole lines among the first 64 KB of text, or the start of a longer first line. */
export async function startOf(file: Blob, encoding?: string): Promise<string> {
  let text = "";
  for await (const piece of textOf(file, encoding)) {
    text += piece;
    if (text.length > headLength) return text.slice(0, text.lastIndexOf("\n", headLength) + 1 || headLength);
  }
  return text;
}

/** The start of a line, counted from 1. Nothing for a file that is not text. */
export async function lineOf(file: Blob, line: number, encoding?: string): Promise<string | undefined> {
  let before = line - 1;
  let text = "";
  for await (const piece of textOf(file, encoding)) {
    if (piece.includes("\0")) return undefined;
    const lines = piece.split("\n");
    text += lines.slice(before).join("\n");
    before = Math.max(0, before - (lines.length - 1));
    if (text.length > longestLine) break;
  }
  return text.slice(0, longestLine).split(/[\r\n]/)[0] || undefined;
}

function split(text: string, { delimiter, comment = "#%" }: TableOptions): string[][] {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() && !comment.includes(line.charAt(0)));
  const kept = lines.slice(0, mostRows);
  const common = (mark: string) => kept.filter((line) => line.includes(mark)).length > kept.length / 2;
  const mark = delimiter ?? ["\t", ";", ",", "::", "|"].find(common) ?? " ";
  if (mark === " ") return kept.map((line) => line.trim().split(/\s+/));
  const { data } = Papa.parse<string[]>(kept.join("\n"), { delimiter: mark });
  return data.map((fields) => fields.map((field) => field.trim()));
}

/** Only the package can look into a workbook or a Parquet file. */
async function packedHead(file: File, options: TableOptions & ControlOptions): Promise<Head | undefined> {
  const asGraph = await readGraph(file, options).catch(() => undefined);
  if (asGraph) return { names: asGraph.report.columns.map(({ name }) => name), rows: asGraph.report.preview };
  const nodes = await readNodes(file, options).catch(() => undefined);
  return (
    nodes && {
      names: ["node", ...nodes.columns.map(({ name }) => name)],
      rows: nodes.ids
        .slice(0, mostRows)
        .map((id, row) => [id, ...nodes.columns.map((column) => valuesAt(column, row).join("|"))]),
    }
  );
}

/** Undefined for a file that is no table. The rows are for showing and for guessing, never for reading. */
export async function headOf(
  file: File,
  options: TableOptions,
  control: ControlOptions,
): Promise<Head | undefined> {
  const { header, sheet } = options;
  const isPacked = (await isZip(file)) || (await isParquet(file));
  return isPacked ? packedHead(file, { header, sheet, ...control }) : textHeadOf(file, options);
}

/** As `headOf`, for text alone, which is quick whatever the file's size. */
export async function textHeadOf(file: File, options: TableOptions): Promise<Head | undefined> {
  const { delimiter, header, comment, encoding } = options;
  const text = await startOf(file, encoding);
  if (noTable.test(text)) return undefined;
  const [first, ...rest] = split(text, { delimiter, comment });
  if (!first) return undefined;
  const below = new Set(rest.flat());
  const isHeader =
    header ?? (rest.length > 0 && !first.some((name) => name && (isNumber(name) || below.has(name))));
  const rows = isHeader ? rest : [first, ...rest];
  const width = Math.max(first.length, ...rows.slice(0, rowsMeasured).map(({ length }) => length));
  return { names: Array.from({ length: width }, (_, at) => (isHeader && first[at]) || ""), rows };
}
