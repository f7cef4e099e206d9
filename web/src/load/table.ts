// Reads a table of nodes, and matches it to a graph.
import {
  type ControlOptions,
  type Graph,
  type NodeColumn,
  type NodeTable,
  type NodeTableOptions,
  readNodes,
} from "node2vec-wasm";
import { filledRows } from "./columns.js";
import { type Head, headOf } from "./contents.js";

export interface Table {
  file: File;
  options: NodeTableOptions;
  nodes: NodeTable;
  /** Undefined for a file that is no table, such as GraphML. */
  head?: Head;
}

/** Aligning a large table takes a while, and the same one is wanted several times over. */
const lastAligned = new WeakMap<NodeTable, { ids: readonly string[]; nodes: NodeTable }>();

export function aligned(table: NodeTable, ids: readonly string[]): NodeTable {
  const last = lastAligned.get(table);
  const nodes = last?.ids === ids ? last.nodes : table.alignedTo(ids);
  lastAligned.set(table, { ids, nodes });
  return nodes;
}

/** How many of these nodes the table says something of. */
export const describedBy = (nodes: NodeTable, ids: readonly string[]) =>
  filledRows(aligned(nodes, ids).columns, ids.length);

export async function readTable(
  file: File,
  options: NodeTableOptions,
  ids: readonly string[],
  control: ControlOptions,
): Promise<Table> {
  // A reading that the package offered has the ids among its options, and they are not worth keeping.
  const { ids: _, ...own } = options;
  const nodes = await readNodes(file, { ...own, ids, ...control });
  return { file, options: own, nodes, head: await headOf(file, own, control) };
}

/**
 * What the page calls a column. Where a file has no header, the package makes up a name: the column's position
 * from 0, or "features" for rows of a node and a tag.
 */
export function titleOf(table: Table | undefined, name: string): string {
  const column = table?.nodes.columns.find((each) => each.name === name);
  if (!table?.head || !column || table.head.names.includes(name)) return name;
  if (name === "features" && column.type === "tags") {
    return column.values.length > 0 || /feature/i.test(table.file.name) ? name : "label";
  }
  if (!(Number(name) < table.head.names.length)) return name;
  if (table.nodes.columns.length > 1) return `column ${Number(name) + 1}`;
  return hasFractions(column) ? "value" : "label";
}

const hasFractions = (column: NodeColumn) =>
  column.type === "number" && column.values.some((value) => Math.abs(value % 1) > 0);

/** The options that make these columns the features of a run. The table adds neither nodes nor kinds. */
export function featureOptions(graph: Graph, table: Table | undefined, features: string[] | undefined) {
  if (!features) return undefined;
  if (!table) return { features };
  return {
    features,
    nodeTable: aligned(table.nodes, graph.ids),
    kindColumn: graph.kinds.length > 0 ? undefined : "",
  };
}
