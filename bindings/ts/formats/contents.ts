// Whether a table holds edges, nodes or vectors: by its names, or else by what its values rule out.
import type { EngineReport } from "../engine/jobs/reader.js";
import { Graph } from "../graph/graph.js";

export type Content = "graph" | "nodes" | "vectors";

interface Sighting {
  names: string[];
  rows: string[][];
}

const isNumber = (text: string) => text.trim() !== "" && Number.isFinite(Number(text));
const isFraction = (text: string) => isNumber(text) && !/^\d+$/.test(text);
const tableFileNames = /(?<![a-z])(labels?|nodes|vertices|attributes|features)(?![a-z])/i;
/** A vector has more values than an edge has ends and measures. */
const fewestDimensions = 4;

/** True if the file says that it holds vectors, and "perhaps" if its values look like some. @internal */
export function holdsVectors(head: Uint8Array, { names, rows }: Sighting, file: string): boolean | "perhaps" {
  const [first = "", second = ""] = new TextDecoder().decode(head.subarray(0, 1 << 18)).split(/\r?\n/, 2);
  // word2vec files begin with the number of vectors and their length, which an edge list may do too.
  const values = second.trim().split(" ").slice(1);
  const counted =
    values.length === Number(/^\d+ (\d+) ?$/.exec(first)?.[1]) &&
    values.length > 1 &&
    values.every(isNumber) &&
    values.some(isFraction);
  if (counted || /\.(safetensors|emb|vec)$/i.test(file) || /^v0,v1\b/.test(names.slice(1).join()))
    return true;
  const signed = rows.some((row) => row.some((cell) => cell.startsWith("-")));
  const isVector = (row: string[]) =>
    row.some((cell) => /^\[\s*-?\d+\.\d/.test(cell)) ||
    row.filter(isFraction).length >=
      Math.max(row.length - 2, row.every(isFraction) && signed ? 2 : fewestDimensions);
  return 2 * rows.filter(isVector).length > rows.length && "perhaps";
}

const shareOf = <Item>(items: Item[], test: (item: Item, at: number) => unknown) =>
  items.filter(test).length / (items.length || 1);
/** A column holds the graph's nodes, and two columns hold its edges, if this share of the rows match. */
const mostly = 0.5;
const nearlyAll = 0.9;
/** A column whose values are shared by this many nodes each, on average, holds labels and not nodes. */
const nodesPerLabel = 3;
/** In a shorter file, a column without repeats may be chance. */
const fewRows = 10;
const mostKinds = 8;

/** What the table may hold, likeliest first. @internal */
export function contentsOf(
  {
    names,
    rows,
    name,
    vectors,
    reports,
  }: Sighting & {
    name: string;
    vectors: boolean | "perhaps";
    reports: Partial<Record<Content, EngineReport>>;
  },
  graph: Graph | readonly string[] | undefined,
): Content[] {
  if (vectors) return vectors === true ? ["vectors"] : ["vectors", "nodes"];
  if (reports.nodes?.named === "nodes") return ["nodes"];
  if (names.length < 2 || !/edge-list|node-link/.test(reports.graph?.format ?? ""))
    return [names.length < 2 || reports.graph?.preview.length ? "graph" : "nodes"];
  const ids = graph instanceof Graph ? graph.ids : (graph ?? []);
  // Vectors without their graph have only their ids to show their kinds.
  const starts = () => [...new Set(ids.map((id) => id.slice(0, id.indexOf(":") + 1)))].slice(0, mostKinds);
  const prefixes = new Set([
    "",
    ...(graph instanceof Graph ? graph.kinds.map((kind) => `${kind}:`) : starts()),
  ]);
  const own = new Set(ids);
  const nodesNamed = (id: string) =>
    Array.from(prefixes, (prefix) => prefix + id).filter((node) => own.has(node));
  const columns = names.map((_, at) => rows.map((row) => row[at] ?? ""));
  const distinct = (values: string[]) => new Set(values).size;
  const isKnown = (id: string) => nodesNamed(id).length > 0;
  const [nodes, other] = columns
    .filter((values) => shareOf(values, isKnown) >= mostly)
    .sort((a, b) => distinct(b) - distinct(a));
  const isNamed = tableFileNames.test(name);
  if (!nodes) {
    if (isNamed)
      return ids.length === 0 || columns.some((values) => values.some(isKnown))
        ? ["nodes"]
        : ["nodes", "graph"];
    // A table may well describe many more nodes than the graph has.
    const isKey = (values: string[], at: number) =>
      graph
        ? distinct(values) === values.length && values.some(isKnown)
        : at === 0 && distinct(values) > nearlyAll * values.length;
    const sharesNone = !graph && !columns[1]?.some((value) => columns[0]?.includes(value));
    if (!columns.some(isKey) || !(rows.length > fewRows || sharesNone)) return ["graph"];
    // Ends that no reader could find are less likely than a key.
    const hasEnds = reports.graph?.columns.some(({ role }) => role === "source");
    return hasEnds ? ["graph", "nodes"] : ["nodes", "graph"];
  }
  const leads = (from: string, to: string) =>
    graph instanceof Graph &&
    graph.rows.targets
      .subarray(
        graph.rows.offsets[graph.index.require(from)],
        graph.rows.offsets[graph.index.require(from) + 1],
      )
      .includes(graph.index.require(to));
  const isEdge = (id: string, row: number) =>
    nodesNamed(id).some((a) => nodesNamed(other?.[row] ?? "").some((b) => leads(a, b) || leads(b, a)));
  if (other && shareOf(nodes, isEdge) >= mostly) return ["graph"];
  const eachOnce = distinct(nodes) === nodes.length;
  const second = other ?? columns.find((values) => values !== nodes) ?? [];
  // The start of a sorted edge list has few sources too, but they are in its first column.
  const hasLabels =
    nodesPerLabel * distinct(second) <= distinct(nodes) && columns.indexOf(nodes) < columns.indexOf(second);
  if (isNamed || hasLabels || (eachOnce && (!other || columns.length > 3))) return ["nodes"];
  return other && !eachOnce ? ["graph"] : ["nodes", "graph"];
}
