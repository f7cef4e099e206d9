// Graphs that are JavaScript values already.
import type { NodeId } from "../ids.js";

/** `[source, target, weight?]`, or an object with those properties. */
export type Edge =
  | readonly [source: NodeId, target: NodeId, weight?: number]
  | readonly NodeId[]
  | { source: NodeId; target: NodeId; weight?: number };

/** Arrays or typed arrays of one length. Their values are the ids. */
export interface EdgeColumns {
  sources: ArrayLike<NodeId | bigint>;
  targets: ArrayLike<NodeId | bigint>;
  weights?: ArrayLike<number>;
}

/** As d3 and networkx write it. An end is an id, a position in `nodes`, or the node's object. */
export type NodeLinkData = { directed?: boolean; nodes?: readonly unknown[] } & (
  | { links: readonly object[] }
  | { edges: readonly object[] }
);

/** The part of a graphology graph that is read. */
export interface GraphologyGraph {
  readonly directedSize: number;
  nodes(): string[];
  edgeEntries(): Iterable<{ source: string; target: string; attributes: object; undirected: boolean }>;
}
