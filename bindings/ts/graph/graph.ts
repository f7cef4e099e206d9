import type { GraphRows } from "../engine/jobs/rows.js";
import { IdIndex, type NodeId } from "../ids.js";
import type { GraphFormat } from "./options.js";

/** What the reader decided. The reader's option of the same name overrides each decision. */
export interface GraphReport {
  /** "objects" stands for edges, columns or a graph that were handed over as JavaScript values. */
  format: GraphFormat | "objects";
  /** A space stands for any run of spaces and tabs. Undefined unless the input is delimited text. */
  delimiter: string | undefined;
  header: boolean;
  /** Each column of an edge list, in order. `name` is "" without a header. */
  columns: { name: string; role: "source" | "target" | "weight" | "direction" | "ignored" }[];
  /** The first five rows below the header, split into fields. */
  preview: string[][];
  directed: boolean;
  weighted: boolean;
  bipartite: boolean;
  /** The edges that the input lists, which is `edgeCount + merged + dropped`. */
  rows: number;
  /** Rows that repeated an earlier pair. */
  merged: number;
  /** Rows left out because their weight is zero. */
  dropped: number;
  selfLoops: number;
  /** Guesses worth checking. Each names the option that settles it. */
  warnings: string[];
}

/** An immutable graph in ordinary memory, from `readGraph`. */
export class Graph {
  /** In order of first appearance. */
  readonly ids: readonly string[];
  readonly nodeCount: number;
  /** An undirected edge counts once. */
  readonly edgeCount: number;
  readonly directed: boolean;
  readonly weighted: boolean;
  /** Whether sources and targets were read as two kinds of node. */
  readonly bipartite: boolean;
  readonly report: GraphReport;
  /** @internal */
  readonly rows: GraphRows;
  /** @internal */
  readonly index: IdIndex;

  /** @internal */
  constructor(ids: readonly string[], rows: GraphRows, edgeCount: number, report: GraphReport) {
    this.ids = ids;
    this.nodeCount = ids.length;
    this.edgeCount = edgeCount;
    this.directed = rows.directed;
    this.weighted = rows.weights.length > 0;
    this.bipartite = rows.sides.length > 0;
    this.report = report;
    this.rows = rows;
    this.index = new IdIndex(ids);
  }

  /** The nodes that edges from `id` lead to. */
  neighbors(id: NodeId): { id: string; weight: number }[] {
    const { offsets, targets, weights } = this.rows;
    const node = this.index.require(id);
    const first = offsets[node] ?? 0;
    return Array.from(targets.subarray(first, offsets[node + 1]), (target, rank) => ({
      id: this.index.at(target),
      weight: weights[first + rank] ?? 1,
    }));
  }
}
