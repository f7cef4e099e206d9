import { splitTexts } from "../engine/feed.js";
import type { NodeTableRows } from "../engine/jobs/reader.js";
import { invalidOption } from "../errors.js";
import { IdIndex, type NodeId } from "../ids.js";
import { show } from "../options.js";

/** Each labelled node's labels: one or more, without repeats. */
export type Labels = Map<string, string[]>;

/** One attribute of every node, in the order of the table's `ids`. */
export type NodeColumn = { name: string } & (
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
  /** What the input calls its nodes, such as "movieId", or "". @internal */
  readonly idName: string;

  /** @internal */
  constructor(index: IdIndex, columns: readonly NodeColumn[], warnings: readonly string[] = [], idName = "") {
    this.ids = index.ids;
    this.columns = columns;
    this.warnings = warnings;
    this.idName = idName;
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
    const prefix = this.prefixIn(ids);
    const rows = Int32Array.from(ids, (id) =>
      id.startsWith(prefix) ? (this.#index.find(id.slice(prefix.length)) ?? -1) : -1,
    );
    return new NodeTable(
      new IdIndex(ids),
      this.columns.map((column) => selected(column, rows)),
      this.warnings,
    );
  }

  /**
   * What goes before the table's ids to make `ids`: nothing, or the prefix of one side of a bipartite graph.
   * That is the side named like the table's column of ids, or else the one that fits the table best.
   * @internal
   */
  prefixIn(ids: readonly string[]): string {
    if (ids.some((id) => this.#index.find(id) !== undefined)) return "";
    const sides = new Map<string, { size: number; known: number }>();
    for (const id of ids) {
      const prefix = id.slice(0, id.indexOf(":") + 1);
      const side = sides.get(prefix) ?? { size: 0, known: 0 };
      if (sides.set(prefix, side).size > 2) return "";
      side.size++;
      if (this.#index.find(id.slice(prefix.length)) !== undefined) side.known++;
    }
    const plain = (name: string) => name.toLowerCase().replace(/[^a-z0-9]|id:?$/g, "");
    const fits = [...sides].map(([prefix, { size, known }]) => {
      const named = this.idName !== "" && plain(prefix) === plain(this.idName);
      return { prefix, fit: known === 0 ? 0 : Number(named) + known / (size + this.ids.length - known) };
    });
    const [best] = fits.sort((a, b) => b.fit - a.fit);
    return best && best.fit > 0 ? best.prefix : "";
  }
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
export async function tableFrom(rows: NodeTableRows, signal: AbortSignal | undefined): Promise<NodeTable> {
  const columns: NodeColumn[] = [];
  for (const { name, type, offsets, values, ...coded } of rows.columns) {
    const categories = await splitTexts(coded.categories, signal);
    const codes = new Int32Array(coded.codes.buffer);
    if (type === "number") columns.push({ name, type, values });
    else if (type === "category") columns.push({ name, type, categories, codes });
    else columns.push({ name, type, categories, offsets, codes, values });
  }
  return new NodeTable(new IdIndex(await splitTexts(rows.ids, signal)), columns, rows.warnings, rows.idName);
}
