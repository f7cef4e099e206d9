import type { GraphRows } from "../engine/protocol.js";
import { IdIndex, type NodeId } from "../ids.js";

/** What the reader decided. */
export interface GraphReport {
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
