// Reads a table of nodes, and says what its columns look like.
import {
  type ControlOptions,
  type Graph,
  type NodeColumn,
  type NodeTable,
  type NodeTableOptions,
  readNodes,
} from "node2vec-wasm";

export interface Table {
  file: File;
  options: NodeTableOptions;
  nodes: NodeTable;
}

/** A node's values in a column, as text. Only a column of tags can have several. */
export function valuesAt(column: NodeColumn, row: number): string[] {
  if (column.type === "number")
    return Number.isFinite(column.values[row]) ? [String(column.values[row])] : [];
  if (column.type === "category") {
    const category = column.categories[column.codes[row] ?? -1];
    return category === undefined ? [] : [category];
  }
  const codes = column.codes.subarray(column.offsets[row] ?? 0, column.offsets[row + 1] ?? 0);
  return Array.from(codes, (code) => column.categories[code] ?? "");
}

function hasValue(column: NodeColumn, row: number): boolean {
  if (column.type === "number") return Number.isFinite(column.values[row]);
  if (column.type === "category") return (column.codes[row] ?? -1) >= 0;
  return column.offsets[row] !== column.offsets[row + 1];
}

/** The number of rows that have a value in any of these columns. */
export const filledRows = (columns: readonly NodeColumn[], count: number) =>
  new Uint8Array(count).filter((_, row) => columns.some((column) => hasValue(column, row))).length;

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
  return { file, options: own, nodes: await readNodes(file, { ...own, ids, ...control }) };
}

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

const classNames = /label|class|group|cluster|communit|categor|kind|type|^$/i;
/** Whole numbers with no more values than this are taken for codes, whatever the column's name. */
const mostCodes = 12;

/** What a column is most likely for. The user can say otherwise. */
export function likelyUse(column: NodeColumn, count: number): "categories" | "numbers" | "names" {
  if (column.type === "tags") return "categories";
  const filled = filledRows([column], count);
  if (column.type === "category") {
    const distinct = new Set(column.codes.filter((code) => code >= 0)).size;
    const mayName = filled > count / 2 || /name|title/i.test(column.name);
    return mayName && distinct > 0.8 * filled ? "names" : "categories";
  }
  const distinct = new Set(column.values.filter(Number.isFinite));
  const areCodes = classNames.test(column.name) || distinct.size <= Math.min(mostCodes, filled / 4);
  return areCodes && [...distinct].every(Number.isInteger) ? "categories" : "numbers";
}
