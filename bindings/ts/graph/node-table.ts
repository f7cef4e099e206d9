import { splitTexts } from "../engine/feed.js";
import type { NodeTableRows } from "../engine/jobs/reader.js";
import { invalidOption } from "../errors.js";
import { IdIndex, type NodeId } from "../ids.js";
import { show } from "../options.js";
import { type Naming, spelledLike } from "./kinds.js";

/** Each labelled node's labels: one or more, without repeats. */
export type Labels = Map<string, string[]>;

/** One attribute of every node, in the order of the table's `ids`. */
export type NodeColumn = {
  name: string;
  /** How its cells were read, if they are not plain numbers or words. Dates become seconds since 1970. */
  note?: string;
} & (
  | { type: "number" /** NaN where a node has no value. */; values: Float64Array }
  | {
      type: "category";
      categories: string[] /** Places in `categories`, or -1 for no value. */;
      codes: Int32Array;
    }
  | {
      type: "tags";
      categories: string[];
      /** Row r has the tags at `codes[offsets[r]]` up to `codes[offsets[r + 1]]`. */
      offsets: Uint32Array;
      codes: Int32Array;
      /** A value for each of `codes`. Empty unless the input gave values. */
      values: Float64Array;
    }
);

/** A number, a category, a list of tags, or tags with their values. */
export type NodeValue = number | string | string[] | Record<string, number>;

/** Nodes' attributes by column, from `readNodes` or `graph.attributes`. */
export class NodeTable {
  readonly ids: readonly string[];
  readonly columns: readonly NodeColumn[];
  /** Guesses of the reader's that are worth checking. */
  readonly warnings: readonly string[];
  readonly #index: IdIndex;
  /** @internal */
  readonly naming: Naming;

  /** @internal */
  constructor(
    index: IdIndex,
    columns: readonly NodeColumn[],
    warnings: readonly string[] = [],
    naming: Naming = {},
  ) {
    this.ids = index.ids;
    this.columns = columns;
    this.warnings = warnings;
    this.naming = naming;
    this.#index = index;
  }

  /** The column of this name, in any letter case. It is an error if there is none. */
  column(name: string): NodeColumn {
    const found =
      this.columns.find((column) => column.name === name) ??
      this.columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
    if (found) return found;
    const names = this.columns.slice(0, 30).map((column) => show(column.name));
    throw invalidOption(
      `The nodes have no attribute ${show(name)}. They have ${names.join(", ") || "none"}${this.columns.length > 30 ? ", …" : ""}.`,
    );
  }

  /** A node's attributes by name, without those that it lacks. */
  get(id: NodeId): Record<string, NodeValue> {
    const row = this.#index.require(id);
    return Object.fromEntries(
      this.columns.flatMap((column) => {
        const value = valueAt(column, row);
        return value === undefined ? [] : [[column.name, value]];
      }),
    );
  }

  /** One column as labels, for `classify`. */
  labels(name: string): Labels {
    const column = this.column(name);
    const labels: Labels = new Map();
    for (const [row, id] of this.ids.entries()) {
      const value = valueAt(column, row);
      if (value === undefined) continue;
      labels.set(
        id,
        Array.isArray(value) ? value : typeof value === "object" ? Object.keys(value) : [String(value)],
      );
    }
    return labels;
  }

  /** The table with a row for each of `ids`, in order. A node that it does not know has no values. */
  alignedTo(ids: readonly string[]): NodeTable {
    if (ids === this.ids) return this;
    const own = this.spelledLike(ids).#index;
    const rows = Int32Array.from(ids, (id) => own.find(id) ?? -1);
    return new NodeTable(
      new IdIndex(ids),
      this.columns.map((column) => selected(column, rows)),
      this.warnings,
    );
  }

  /** The table with its ids as `ids` spell them. @internal */
  spelledLike(ids: readonly string[]): NodeTable {
    const spelled = spelledLike(this.#index, this.naming, ids);
    return new NodeTable(
      spelled === this.ids ? this.#index : new IdIndex(spelled),
      this.columns,
      this.warnings,
      { kind: "" },
    );
  }

  /** @internal */
  ofKind(kind: string): NodeTable {
    return new NodeTable(this.#index, this.columns, this.warnings, { kind });
  }
}

/** The rows of `second` below those of `first`, in one column. Undefined if their types differ. */
function stacked(first: NodeColumn, second: NodeColumn): NodeColumn | undefined {
  const joined = (a: Float64Array, b: Float64Array) => Float64Array.from([...a, ...b]);
  if (first.type === "number" && second.type === "number")
    return { ...first, values: joined(first.values, second.values) };
  if (first.type === "number" || second.type === "number") return undefined;
  const categories = new IdIndex([...new Set([...first.categories, ...second.categories])]);
  const recoded = second.codes.map((code) =>
    code < 0 ? code : categories.require(second.categories[code] as string),
  );
  const both = { categories: [...categories.ids], codes: Int32Array.from([...first.codes, ...recoded]) };
  if (first.type === "category" || second.type === "category")
    return first.type === second.type ? { ...first, ...both } : undefined;
  if (first.values.length > 0 !== second.values.length > 0) return undefined;
  const offsets = Uint32Array.from([
    ...first.offsets,
    ...second.offsets.subarray(1).map((at) => at + first.codes.length),
  ]);
  return { ...first, ...both, offsets, values: joined(first.values, second.values) };
}

/** The columns of tables that have the same rows. Two of one name become one, unless they disagree. @internal */
export function mergedColumns(tables: readonly NodeTable[]): NodeColumn[] {
  const merged = new Map<string, NodeColumn>();
  for (const { ids, columns } of tables) {
    for (const column of columns) {
      const known = merged.get(column.name);
      const spelled = (of: NodeColumn, row: number) => JSON.stringify(valueAt(of, row));
      const agree = (row: number) =>
        known &&
        (spelled(known, row) ?? spelled(column, row)) === (spelled(column, row) ?? spelled(known, row));
      const both = known && ids.every((_, row) => agree(row)) ? stacked(known, column) : undefined;
      let { name } = column;
      for (let copy = 2; !both && merged.has(name); copy++) name = `${column.name} ${copy}`;
      const rowOf = (_: string, row: number) => (valueAt(column, row) === undefined ? row : row + ids.length);
      merged.set(name, both ? selected(both, Int32Array.from(ids, rowOf)) : { ...column, name });
    }
  }
  return [...merged.values()];
}

function valueAt(column: NodeColumn, row: number): NodeValue | undefined {
  if (column.type === "number") return Number.isNaN(column.values[row]) ? undefined : column.values[row];
  if (column.type === "category") return column.categories[column.codes[row] as number];
  const first = column.offsets[row] as number;
  const tags = Array.from(
    column.codes.subarray(first, column.offsets[row + 1]),
    (code) => column.categories[code] as string,
  );
  if (tags.length === 0) return undefined;
  if (column.values.length === 0) return tags;
  return Object.fromEntries(tags.map((tag, at) => [tag, column.values[first + at] as number]));
}

/** The column with these of its rows, where -1 stands for a row without a value. */
function selected(column: NodeColumn, rows: Int32Array): NodeColumn {
  if (column.type === "number")
    return { ...column, values: Float64Array.from(rows, (row) => column.values[row] ?? Number.NaN) };
  if (column.type === "category") return { ...column, codes: rows.map((row) => column.codes[row] ?? -1) };
  const offsets = new Uint32Array(rows.length + 1);
  const places: number[] = [];
  for (const [at, row] of rows.entries()) {
    for (
      let place = column.offsets[row] ?? 0;
      row >= 0 && place < (column.offsets[row + 1] as number);
      place++
    )
      places.push(place);
    offsets[at + 1] = places.length;
  }
  return {
    ...column,
    offsets,
    codes: Int32Array.from(places, (place) => column.codes[place] as number),
    values: Float64Array.from(
      column.values.length > 0 ? places : [],
      (place) => column.values[place] as number,
    ),
  };
}

/** @internal */
export async function tableFrom(
  rows: NodeTableRows,
  signal: AbortSignal | undefined,
  file = "",
): Promise<NodeTable> {
  const columns: NodeColumn[] = [];
  for (const { type, offsets, values, ...coded } of rows.columns) {
    const title = coded.note ? { name: coded.name, note: coded.note } : { name: coded.name };
    const categories = await splitTexts(coded.categories, signal);
    const codes = new Int32Array(coded.codes.buffer);
    if (type === "number") columns.push({ ...title, type, values });
    else if (type === "category") columns.push({ ...title, type, categories, codes });
    else columns.push({ ...title, type, categories, offsets, codes, values });
  }
  return new NodeTable(new IdIndex(await splitTexts(rows.ids, signal)), columns, rows.warnings, {
    column: rows.idName,
    file,
  });
}
