// The jobs of bindings/embind/reader.cpp and formats.cpp. Reading takes several calls on one lease.
import type { EdgeOperator } from "./analysis.js";
import type { GraphRows } from "./rows.js";

/** The formats that the engine parses itself. */
export const engineFormats = [
  "edge-list",
  "adjacency-list",
  "matrix-market",
  "sif",
  "node-link",
  "gml",
  "pajek",
  "metis",
  "dimacs",
  "adjacency-matrix",
  "incidence-matrix",
  "edge-index",
] as const;
type FileFormat = (typeof engineFormats)[number];

/** See src/text/detect/options.hpp. What is undefined is detected. */
export interface ReaderArgs {
  name?: string;
  content?: "graph" | "nodes" | "labels";
  columns?: Partial<Record<string, string | number | readonly (string | number)[]>>;
  fromObjects?: boolean;
  hasSchema?: boolean;
  inspecting?: boolean;
  partial?: boolean;
  numbered?: boolean;
  format?: FileFormat;
  delimiter?: string;
  header?: boolean;
  comment?: string;
  decimal?: "." | ",";
  directed?: boolean;
  weighted?: boolean;
  bipartite?: boolean;
  repeats?: "merge" | "sum";
  negativeEdges?: "drop" | "absolute";
  separator?: string;
  layout?: "columns" | "pairs";
  /** Both are ids with a NUL between them. */
  nodes?: string;
  ids?: string;
}

export type ColumnRole =
  "source" | "target" | "weight" | "relation" | "time" | "sign" | "direction" | "ignored";

/** See `Report` in src/io/graph/builder.hpp. */
export interface EngineReport {
  format: FileFormat;
  delimiter: string | undefined;
  header: boolean;
  named?: "graph" | "nodes";
  layout?: "columns" | "pairs";
  columns: { name: string; role: ColumnRole | "node" }[];
  preview: string[][];
  rows: number;
  merged: number;
  dropped: number;
  selfLoops: number;
  warnings: string[];
}

/** The rows of a graph whose edges have times: the source and the target of each, and its time or NaN. */
export interface Events {
  ends: Uint32Array;
  times: Float64Array;
}

/** A chunk of UTF-8. The last one is empty. */
export interface TextChunk {
  bytes: Uint8Array;
  last: boolean;
}

/** Texts end to end, each followed by a NUL. */
type JoinedTexts = Int8Array;

/** See src/io/nodes/node_table.hpp. */
export interface NodeTableRows {
  ids: JoinedTexts;
  idName: string;
  warnings: string[];
  columns: {
    name: string;
    type: "number" | "category" | "tags";
    note: string;
    categories: JoinedTexts;
    offsets: Uint32Array;
    codes: Uint32Array;
    values: Float64Array;
  }[];
}

/** The jobs that take a file's text, a chunk a call. */
export interface TextJobs {
  readText: { args: TextChunk; result: { lineFeeds: number } };
  /** See src/io/vectors/text_reader.hpp. */
  readTextRows: {
    args: TextChunk & Pick<ReaderArgs, "header" | "delimiter" | "numbered" | "hasSchema">;
    result: {
      lineFeeds: number;
      dimensions: number;
      table: boolean;
      ids: Int8Array;
      idEnds: Uint32Array;
      lines: Uint32Array;
      values: Float32Array;
    };
  };
  /** See src/io/sequence_reader.hpp. The ids come with the last chunk. */
  readSequences: {
    args: TextChunk & { delimiter: number; header: boolean };
    result: { lineFeeds: number; nodes: Uint32Array; ends: Uint32Array; ids?: JoinedTexts };
  };
}

/** Each line starts with a prefix: the stretch of `bytes` up to its entry in `ends`. */
interface RowStyle {
  bytes: Uint8Array;
  ends: Uint32Array;
  separator: number;
}

export interface ReaderJobs extends TextJobs {
  beginReading: { args: ReaderArgs; result: undefined };
  /** See `PackedEdges` in src/io/graph/parser.hpp. */
  readEdges: { args: { ids: Uint8Array; weights: Float64Array; weightName: string }; result: undefined };
  /** Nodes and labels come as the attributes of an empty graph. */
  finishReading: {
    args: Record<string, never>;
    result: GraphRows & {
      ids: JoinedTexts;
      edgeCount: number;
      attributes: NodeTableRows;
      events?: Events;
      report: EngineReport;
    };
  };
  reportSoFar: { args: Record<string, never>; result: EngineReport };
  writeTextRows: {
    args: RowStyle & { dimensions: number; values: Float32Array };
    result: Uint8Array<ArrayBuffer>;
  };
  /** A row for each pair of the held vectors. `pairs` has two places for each. */
  writeEdgeRows: {
    args: RowStyle & { pairs: Uint32Array; operator: EdgeOperator };
    result: Uint8Array<ArrayBuffer>;
  };
}
