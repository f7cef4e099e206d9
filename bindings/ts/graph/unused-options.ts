// Refuses the options of reading that an input has no use for, so that none is ignored in silence.
import { refuseOptions } from "../options.js";
import type { TextSource } from "./containers.js";
import type { Graph, GraphReport } from "./graph.js";
import type { ReaderOptions, TableOptions } from "./options.js";

/** The options that say how a file's bytes divide into rows and fields. @internal */
export const fileOptions = ["delimiter", "comment", "encoding", "sheet"] as const;

/** @internal */
export function refuseForValues(options: TableOptions): void {
  refuseOptions(options, fileOptions, "applies to files, and not to JavaScript values");
}

/** @internal */
export function refuseForSource({ sheet, settled }: TextSource, options: TableOptions): void {
  if (sheet === undefined) refuseOptions(options, ["sheet"], "applies to workbooks, and the input is none");
  const overruled = Object.entries(settled).filter(([name, value]) => Reflect.get(options, name) !== value);
  refuseOptions(
    options,
    overruled.map(([name]) => name),
    "does not apply to this kind of file, which says so itself",
  );
}

const withColumns = ["edge-list", "node-link", "objects", "graphml", "gexf", "gml"];
const delimitedFormats = [
  "edge-list",
  "adjacency-list",
  "sif",
  "adjacency-matrix",
  "incidence-matrix",
  "edge-index",
];

/** Once the format is known. @internal */
export function refuseForFormat({ format, delimiter, header }: GraphReport, options: ReaderOptions): void {
  const delimited = delimitedFormats.includes(format);
  const isXml = format === "graphml" || format === "gexf";
  const unused = Object.entries({
    delimiter: options.delimiter !== delimiter && !delimited,
    comment: !delimited,
    header: options.header !== header && !delimited,
    format: format !== "objects" && options.format !== format && !isXml,
    columns: !withColumns.includes(format),
    separator: !withColumns.includes(format),
  });
  const names = unused.flatMap(([name, isUnused]) => (isUnused ? name : []));
  refuseOptions(options, names, `does not apply to an input of the format "${format}"`);
}

/** A Graph is read already, so an option may only repeat how that was done. @internal */
export function refuseForGraph(graph: Graph, options: ReaderOptions): void {
  const { format, sheet, delimiter, header, directed, weighted, bipartite } = graph.report;
  const found: Record<string, unknown> = { format, sheet, delimiter, header, directed, weighted, bipartite };
  const settled = { repeats: "merge", encoding: "utf-8", ...found };
  const { nodeTable: _joined, kindColumn: _joinedToo, nodes, ...reading } = options;
  const spelled = (value: unknown) =>
    JSON.stringify(value, ["source", "target", "weight", "relation", "time"]);
  const differing = Object.entries(reading).flatMap(([name, value]) =>
    spelled(value) === spelled(Reflect.get(graph.readWith, name) ?? Reflect.get(settled, name)) ? [] : name,
  );
  const why = "cannot change a Graph that is already read. Pass it to readGraph with the original input";
  refuseOptions(options, differing, why);
  const first = [...new Set(nodes?.map(String))];
  if (first.some((id, node) => graph.ids[node] !== id)) refuseOptions(options, ["nodes"], why);
}
