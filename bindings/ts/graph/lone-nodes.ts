// The nodes that a table has and a graph lacks. They join the graph last, without edges.
import { type GraphRows, type Kinds, unknownKind } from "../engine/jobs/rows.js";
import { invalidInput } from "../errors.js";
import { IdIndex } from "../ids.js";
import { show } from "../options.js";
import type { Graph } from "./graph.js";
import type { NodeTable } from "./node-table.js";

/**
 * The table's `ids` as the graph spells them, and the `lone` ones among them, which the graph lacks. At least one
 * must be in the graph. `subject` begins the message if none is. @internal
 */
export function matchIds(table: NodeTable, graph: Graph, subject: string) {
  const prefix = table.prefixIn(graph.ids);
  const ids = table.ids.map((id) => prefix + id);
  const lone = ids.filter((id) => graph.index.find(id) === undefined);
  if (lone.length < ids.length) return { ids, lone };
  throw invalidInput(
    `${subject} has none of the graph's ids. Its own look like ${show(table.ids.slice(0, 3))}, and the graph's like ${show(graph.ids.slice(0, 3))}.`,
  );
}

/**
 * The graph's rows, followed by an empty one for each of `lone`. In a bipartite graph, such a node takes the side
 * and the kind that its prefix shows. In any other it takes the first kind, which only a walk may rely on. @internal
 */
export function withLoneNodes({ rows, nodeCount, ids, bipartite }: Graph, lone: string[]): GraphRows {
  if (lone.length === 0) return rows;
  const offsets = new Uint32Array(nodeCount + lone.length + 1).fill(rows.targets.length);
  offsets.set(rows.offsets);
  const firstOfSide = [0, 1].map((side) => rows.sides.indexOf(side));
  const target = ids[rows.sides.indexOf(1)] ?? "";
  const targetPrefix = target.slice(0, target.indexOf(":") + 1);
  const loneSides = bipartite ? lone.map((id) => Number(id.startsWith(targetPrefix))) : [];
  const sides = Uint8Array.from([...rows.sides, ...loneSides]);
  if (!rows.kinds) return { ...rows, offsets, sides };
  const codes = new Uint16Array(nodeCount + lone.length);
  codes.set(rows.kinds.codes);
  for (const [at, side] of loneSides.entries()) codes[nodeCount + at] = codes[firstOfSide[side] ?? -1] ?? 0;
  return { ...rows, offsets, sides, kinds: { ...rows.kinds, codes } };
}

/** A graph with lone nodes after its own. @internal */
export interface JoinedGraph {
  index: IdIndex;
  rows: GraphRows;
  /** The kinds to report. That of a lone node is unknown, unless it has a side. */
  kinds: Kinds | undefined;
}

/** @internal */
export function joinLoneNodes(graph: Graph, lone: string[]): JoinedGraph {
  const rows = withLoneNodes(graph, lone);
  if (lone.length === 0) return { index: graph.index, rows, kinds: rows.kinds };
  const index = new IdIndex(graph.ids.concat(lone));
  if (graph.bipartite || !rows.kinds) return { index, rows, kinds: rows.kinds };
  return {
    index,
    rows,
    kinds: { ...rows.kinds, codes: rows.kinds.codes.slice().fill(unknownKind, graph.nodeCount) },
  };
}
