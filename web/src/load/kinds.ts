// Tells what a file holds from its content, and from whether its ids are those of the nodes at hand.
import type { ControlOptions } from "node2vec-wasm";
import { entryNames } from "./archive.js";
import { type Head, headOf, isNumber, isZip, startOf } from "./head.js";
import { manifestName, workExtension } from "./work-file.js";

export type Kind = "graph" | "table" | "vectors" | "work";

/** Files that the page saves for other tools, and what to say when one comes back. */
export const oneWayFiles = {
  npz: "It holds vectors for NumPy, which the page saves but cannot open.",
  projector:
    "It is half of a pair for the Embedding Projector, which keeps ids and vectors in separate files.",
};

const isFraction = (text: string) => isNumber(text) && !/^\d+$/.test(text);

/** word2vec files begin with the number of vectors and their length, which an edge list may do too. */
function isWord2vec(text: string): boolean {
  const [first = "", second = ""] = text.split(/\r?\n/, 2);
  const dimensions = Number(/^\d+ (\d+) ?$/.exec(first)?.[1]);
  const values = second.trim().split(" ").slice(1);
  const isBinary = /[\0\ufffd]/.test(text);
  const isRow = values.length === dimensions && values.every(isNumber);
  return dimensions > 1 && (isBinary || (isRow && (dimensions > 2 || values.every(isFraction))));
}

const linesSampled = 50;

/** Rows of numbers alone, with fractions where ids would be, and some as long and small as a vector's values. */
function isProjectorVectors(text: string): boolean {
  const rows = text
    .trim()
    .split(/\r?\n/, linesSampled)
    .map((line) => line.split("\t"));
  const cells = rows.flat();
  const hasValues = cells.every(isNumber) && cells.some((cell) => /^-0\.\d{5}/.test(cell));
  return hasValues && rows.some(([first = ""]) => isFraction(first));
}

/** The kinds that show in a file alone. Undefined for a graph or a table of nodes. */
export async function evidentKind(file: File): Promise<Kind | keyof typeof oneWayFiles | undefined> {
  const text = await startOf(file);
  if (await isZip(file)) {
    // A file that was cut short has no list of entries, but still begins with the first one's name.
    const names = await entryNames(file).catch(() => [manifestName].filter((name) => text.includes(name)));
    return names.includes(manifestName) ? "work" : names.includes("vectors.npy") ? "npz" : undefined;
  }
  if (file.name.endsWith(workExtension)) return "work";
  const isSafetensors = /^[\s\S]{1,5}\0{3}\{/.test(text);
  if (isSafetensors || isWord2vec(text) || /^id[,;\t]v0[,;\t]v1/.test(text)) return "vectors";
  if (/\.(safetensors|emb|vec)(\.gz)?$/i.test(file.name)) return "vectors";
  return isProjectorVectors(text) || file.name.endsWith(".metadata.tsv") ? "projector" : undefined;
}

const endNames = /^(source|target|src|dst|from|to)(?![a-z])|^node.?[12ab]$/i;
const nodeNames = /^(node|vertex)?.?(id|name)?$/i;
const valueNames = /^(labels?|class|group|cluster|community|category|name|title)$/i;
const tableFileNames = /(?<![a-z])(labels?|nodes|vertices|attributes|features)(?![a-z])/i;

/** What the headings say. */
export function headedAs({ names }: Head): "graph" | "table" | undefined {
  if (names.filter((name) => endNames.test(name)).length >= 2) return "graph";
  const hasNode = names.some((name) => name && nodeNames.test(name));
  return hasNode && names.slice(1).some((name) => valueNames.test(name)) ? "table" : undefined;
}

const shareOf = (values: string[], test: (value: string) => boolean) =>
  values.filter(test).length / (values.length || 1);

/** A column holds the nodes at hand, and two columns hold their edges, if this share of the rows match. */
const mostly = 0.5;
/** A column whose values are shared by this many nodes each, on average, holds labels and not nodes. */
const nodesPerLabel = 3;
/** In a shorter file, a column without repeats may be chance. */
const fewRows = 10;
/** An edge list seldom has more columns than a source, a target and a weight. */
const edgeColumns = 3;

export interface Known {
  /** Bipartite ids count with and without their prefix. */
  has(id: string): boolean;
  linked(a: string, b: string): boolean;
}

/** Whether a table lists edges or describes the nodes at hand. Undefined when it could be either. */
export function graphOrTable(
  fileName: string,
  head: Head | undefined,
  known: Known,
): "graph" | "table" | undefined {
  if (!head || head.names.length < 2) return "graph";
  const headed = headedAs(head);
  if (headed) return headed;
  const columns = head.names.map((_, at) => head.rows.map((row) => row[at] ?? ""));
  const distinct = (values: string[]) => new Set(values).size;
  const [ids, other] = columns
    .filter((values) => shareOf(values, known.has) >= mostly)
    .sort((a, b) => distinct(b) - distinct(a));
  const isNamedTable = tableFileNames.test(fileName);
  if (!ids) {
    const someMatch = columns.some((values) => values.some(known.has));
    if (isNamedTable) return someMatch ? "table" : undefined;
    // A table may well describe many more nodes than the graph has.
    const eachOnce = columns.some((values) => distinct(values) === values.length && values.some(known.has));
    return eachOnce && head.rows.length > fewRows ? undefined : "graph";
  }
  const isLinked = (values: string[]) =>
    ids.filter((id, row) => known.linked(id, values[row] ?? "")).length >= mostly * ids.length;
  if (other && isLinked(other)) return "graph";
  if (isNamedTable) return "table";
  const eachOnce = distinct(ids) === ids.length;
  if (eachOnce && (!other || columns.length > edgeColumns)) return "table";
  const second = other ?? columns.find((values) => values !== ids) ?? [];
  const hasFewValues = nodesPerLabel * distinct(second) <= distinct(ids);
  // The start of a sorted edge list has few sources too, but they are in its first column.
  if (hasFewValues && columns.indexOf(ids) < columns.indexOf(second)) return "table";
  return other && !eachOnce ? "graph" : undefined;
}

const openingOrder = ["work", "graph", "likely graph", "likely table", "vectors", "table"] as const;

/** Of files that came together, graphs go first, since the others are matched to their nodes. */
export async function inOpeningOrder(files: File[], control: ControlOptions): Promise<File[]> {
  if (files.length < 2) return files;
  async function guess(file: File): Promise<(typeof openingOrder)[number]> {
    const kind = await evidentKind(file);
    if (kind) return kind === "work" ? "work" : "vectors";
    const head = await headOf(file, {}, control);
    const headed = head ? headedAs(head) : "graph";
    if (headed === "graph") return "graph";
    if (headed === "table" || tableFileNames.test(file.name)) return "table";
    // A table of nodes names each node once, and an edge list names some many times.
    const eachOnce = new Set(head?.rows.map(([id]) => id)).size === head?.rows.length;
    return eachOnce ? "likely table" : "likely graph";
  }
  const ranked = await Promise.all(
    files.map(async (file) => ({ file, rank: openingOrder.indexOf(await guess(file)) })),
  );
  return ranked.sort((a, b) => a.rank - b.rank || b.file.size - a.file.size).map(({ file }) => file);
}
