import type { ColumnRole, Events } from "../engine/jobs/reader.js";
import type { GraphRows } from "../engine/jobs/rows.js";
import { IdIndex, type NodeId } from "../ids.js";
import { NodeTable } from "./node-table.js";
import type { GraphFormat, ReaderOptions } from "./options.js";

/** What the reader decided. The reader's option of the same name overrides each decision. */
export interface GraphReport {
  /** "objects" stands for edges, columns or a graph that were handed over as JavaScript values. */
  format: GraphFormat | "graphml" | "gexf" | "objects";
  /** The sheet that was read, if the input is a workbook. */
  sheet?: string;
  /** A space stands for any run of spaces and tabs. Undefined unless the input is delimited text. */
  delimiter: string | undefined;
  header: boolean;
  /** Each column of an edge list, or each of the edges' attributes. `name` is "" without a header. */
  columns: { name: string; role: ColumnRole }[];
  /** The first five rows below the header, split into fields. */
  preview: string[][];
  directed: boolean;
  weighted: boolean;
  bipartite: boolean;
  /** The edges that the input lists, which is `edgeCount + merged + dropped`. */
  rows: number;
  /** Rows that repeated an earlier pair. */
  merged: number;
  /** Rows left out because their weight is zero, or they are negative or removed. */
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
  /** Whether edges have times. */
  readonly timed: boolean;
  /** The kinds of node, such as the two sides of a bipartite graph. Empty if nodes have no kinds. */
  readonly kinds: readonly string[];
  /** The relations that edges stand for. Empty if the input names none. */
  readonly relations: readonly string[];
  /** What the input or the `nodeTable` option says of each node. Its rows are `ids`. */
  readonly attributes: NodeTable;
  readonly report: GraphReport;
  /** @internal */
  readonly rows: GraphRows;
  /** @internal */
  readonly index: IdIndex;
  /** The options that it was read with. @internal */
  readonly readWith: ReaderOptions;
  /** @internal */
  readonly events: Events | undefined;
  /** The events of each source, as lists that are linked from the last to the first. */
  #eventLists: { last: Int32Array; earlier: Int32Array } | undefined;

  /** @internal */
  constructor({
    ids,
    rows,
    edgeCount,
    report,
    attributes,
    readWith = {},
    events,
  }: Pick<Graph, "ids" | "rows" | "edgeCount" | "report"> & Partial<Graph>) {
    this.ids = ids;
    this.nodeCount = ids.length;
    this.edgeCount = edgeCount;
    this.directed = rows.directed;
    this.weighted = rows.weights.length > 0;
    this.bipartite = rows.sides.length > 0;
    this.timed = events !== undefined;
    this.events = events;
    this.report = report;
    this.readWith = readWith;
    this.rows = rows;
    this.index = new IdIndex(ids);
    this.kinds = rows.kinds?.names ?? [];
    this.relations = rows.relations?.names ?? [];
    this.attributes = attributes ?? new NodeTable(this.index, []);
  }

  /** Undefined if nodes have no kinds. */
  kindOf(id: NodeId): string | undefined {
    const node = this.index.require(id);
    return this.kinds[this.rows.kinds?.codes[node] ?? -1];
  }

  /** The relations of the edge between two nodes. Empty if there is no edge, or if edges have no relations. */
  relationsOf(source: NodeId, target: NodeId): string[] {
    const { offsets, targets, relations } = this.rows;
    const node = this.index.require(source);
    const first = offsets[node] ?? 0;
    const rank = targets.subarray(first, offsets[node + 1]).indexOf(this.index.require(target));
    if (!relations || rank < 0) return [];
    const types = relations.types.subarray(
      relations.offsets[first + rank],
      relations.offsets[first + rank + 1],
    );
    return Array.from(types, (type) => relations.names[type] as string);
  }

  /** The times of the rows that link two nodes, earliest first. Dates are seconds since 1970. */
  timesOf(source: NodeId, target: NodeId): number[] {
    const [from, to] = [this.index.require(source), this.index.require(target)];
    const { ends = [], times = [] } = this.events ?? {};
    if (!this.#eventLists) {
      const last = new Int32Array(this.nodeCount).fill(-1);
      const earlier = Int32Array.from(times, (_, event) => {
        const before = last[ends[2 * event] as number] as number;
        last[ends[2 * event] as number] = event;
        return before;
      });
      this.#eventLists = { last, earlier };
    }
    const { last, earlier } = this.#eventLists;
    const found: number[] = [];
    for (const [a, b] of this.directed || from === to
      ? [[from, to]]
      : [
          [from, to],
          [to, from],
        ]) {
      for (let event = last[a as number] as number; event >= 0; event = earlier[event] as number)
        if (ends[2 * event + 1] === b) found.push(times[event] as number);
    }
    return found.filter(Number.isFinite).sort((a, b) => a - b);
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
