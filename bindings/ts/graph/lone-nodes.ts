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
  const { ids } = table.spelledLike(graph.ids);
  const lone = ids.filter((id) => graph.index.find(id) === undefined);
  if (lone.length < ids.length) return { ids, lone };
  throw invalidInput(
    `${subject} has none of the graph's ids. Its own look like ${show(table.ids.slice(0, 3))}, and the graph's like ${show(graph.ids.slice(0, 3))}.`,
  );
}

/**
 * The graph's rows, followed by an empty one for each of `lone`. Where ids have prefixes, such a node takes that
 * kind and its side. In any other graph it takes the first kind, which only a walk may rely on. @internal
 */
export function withLoneNodes({ rows, nodeCount }: Graph, lone: string[]): GraphRows {
  if (lone.length === 0) return rows;
  const offsets = new Uint32Array(nodeCount + lone.length + 1).fill(rows.targets.length);
  offsets.set(rows.offsets);
  const { kinds } = rows;
  const kindOf = (id: string) =>
    kinds?.prefixed
      ? Math.max(
          0,
          kinds.names.findIndex((name) => id.startsWith(`${name}:`)),
        )
      : 0;
  const loneKinds = lone.map(kindOf);
  const sideOfKind = kinds?.names.map((_, kind) => rows.sides[kinds.codes.indexOf(kind)] ?? 0) ?? [];
  const sides =
    rows.sides.length > 0
      ? Uint8Array.from([...rows.sides, ...loneKinds.map((kind) => sideOfKind[kind] ?? 0)])
      : rows.sides;
  return {
    ...rows,
    offsets,
    sides,
    kinds: kinds && { ...kinds, codes: Uint16Array.from([...kinds.codes, ...loneKinds]) },
  };
}

/** A graph with lone nodes after its own. @internal */
export interface JoinedGraph {
  index: IdIndex;
  rows: GraphRows;
  /** The kinds to report. That of a lone node is unknown, unless its id shows it. */
  kinds: Kinds | undefined;
}

/** @internal */
export function joinLoneNodes(graph: Graph, lone: string[]): JoinedGraph {
  const rows = withLoneNodes(graph, lone);
  if (lone.length === 0) return { index: graph.index, rows, kinds: rows.kinds };
  const index = new IdIndex(graph.ids.concat(lone));
  if (!rows.kinds || rows.kinds.prefixed) return { index, rows, kinds: rows.kinds };
  return {
    index,
    rows,
    kinds: { ...rows.kinds, codes: rows.kinds.codes.slice().fill(unknownKind, graph.nodeCount) },
  };
}
