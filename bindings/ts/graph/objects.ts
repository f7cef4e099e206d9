// Graphs that are JavaScript values already.

import type { ControlOptions } from "../control.js";
import type { ReaderArgs } from "../engine/jobs/reader.js";
import { invalidInput } from "../errors.js";
import type { NodeId } from "../ids.js";
import { untilAborted } from "../io/iterate.js";
import { yielder } from "../io/yielding.js";
import { show } from "../options.js";
import { isBuiltIn } from "../values.js";
import type { ReaderOptions } from "./options.js";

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

/** PyTorch Geometric's two rows of ends, with any weights. */
export interface EdgeIndex {
  edge_index: readonly [ArrayLike<NodeId | bigint>, ArrayLike<NodeId | bigint>];
  edge_weight?: ArrayLike<number>;
}

/** As Cytoscape's `cy.json()` gives it. */
export interface Elements {
  elements: readonly object[] | { nodes?: readonly object[]; edges: readonly object[] };
}

/** As d3 and networkx write it. An end is an id, a position in `nodes`, or the node's object. */
export type NodeLinkData = { directed?: boolean; nodes?: readonly unknown[] } & (
  | { links: readonly object[] }
  | { edges: readonly object[] }
);

/** The part of a graphology graph that is read. */
export interface GraphologyGraph {
  readonly directedSize: number;
  readonly multi?: boolean;
  nodeEntries(): Iterable<{ node: string; attributes: object }>;
  edgeEntries(): Iterable<{ source: string; target: string; attributes: object; undirected: boolean }>;
}

/** An input written out as JSON, a batch at a time, for the parser that reads JSON files. @internal */
export interface JsonSource {
  pieces: AsyncIterable<string>;
  fraction(): number;
  /** What the engine is told in place of the caller's options. */
  args: ReaderArgs;
}

type Items = Iterable<unknown> | AsyncIterable<unknown>;
type Fields = Record<string, unknown>;

const batchSize = 4096;
const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

const isIndexRow = (row: ArrayLike<unknown>) =>
  row.length > 3 && (ArrayBuffer.isView(row) || row.length > 100);

/** The input's columns of ends, if that is what it has. The engine judges two short rows. @internal */
export function columnsOf(input: unknown, { format, columns }: ReaderOptions): EdgeColumns | undefined {
  const { edge_index: index, edge_weight: weights } = isObject(input) ? input : ({} as Fields);
  const rows = index ?? input;
  const isPair = Array.isArray(rows) && rows.length === 2 && rows.every(isList);
  const isIndex =
    isPair && (index || format === "edge-index" || (!format && !columns && isIndexRow(rows[0] ?? [])));
  const found = isIndex ? { sources: rows[0], targets: rows[1], weights } : input;
  return isColumns(found) ? found : undefined;
}

/** Whether `input` has columns, which are then checked. */
function isColumns(input: unknown): input is EdgeColumns {
  if (!isObject(input) || !("sources" in input || "targets" in input)) return false;
  const columns = [input.sources, input.targets, input.weights ?? input.sources];
  const lengths = columns.map((column) => (isObject(column) ? column.length : undefined));
  if (lengths.every((length) => typeof length === "number" && length === lengths[0])) return true;
  const given = lengths.slice(0, input.weights ? 3 : 2).map((length) => length ?? "none");
  throw invalidInput(
    `sources, targets and any weights must be arrays of one length, not ${given.join(", ")}.`,
  );
}

/** JSON would turn NaN into null and refuse a bigint. What is left out is reported as missing. */
function idValue(value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (!isObject(value) || Array.isArray(value)) return value;
  const { id, key, name, label, index } = isObject(value.data) && !("id" in value) ? value.data : value;
  return { id: idValue(id ?? key), name: name ?? label, index };
}

/** What can be an attribute. The rest may be large or circular. */
function plainValue(value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return String(value);
  if (isBuiltIn(value, "Date")) return value.toJSON();
  if (isList(value))
    return Array.from(value, (item) => (isObject(item) ? undefined : plainValue(item))).filter(
      (item) => item !== undefined,
    );
  return typeof value === "string" || typeof value === "boolean" ? value : undefined;
}

/** A node or an edge with its plain attributes, and those of its "data" or "attributes". */
function recordValue(record: Fields, ends: readonly unknown[], nested = false): Fields {
  const copy: Fields = Object.create(null);
  for (const name in record) {
    const value = record[name];
    if (ends.includes(name)) copy[name] = idValue(value);
    else if (!nested && (name === "data" || name === "attributes") && isObject(value) && !isList(value))
      copy[name] = recordValue(value, ends, true);
    else copy[name] = plainValue(value);
  }
  // A class may keep them behind getters.
  for (const name of [...ends, "weight"] as string[]) {
    if (!(name in copy) && name in record)
      copy[name] = name === "weight" ? plainValue(record[name]) : idValue(record[name]);
  }
  return copy;
}

function nodeValue(node: unknown): unknown {
  return isObject(node) && !Array.isArray(node) ? recordValue(node, ["id", "key"]) : idValue(node);
}

function edgeValue(edge: unknown, ends: readonly unknown[], whole: boolean): unknown {
  if (!isObject(edge)) {
    throw invalidInput(
      `Each edge must be [source, target, weight?] or { source, target }, not ${show(edge)}.`,
    );
  }
  if (!isList(edge)) return recordValue(edge, ends);
  if (whole || edge.length > 3) return Array.from(edge, (cell) => (isObject(cell) ? null : plainValue(cell)));
  const row = [idValue(edge[0]), idValue(edge[1])];
  const third = edge[2];
  if (third !== undefined && third !== null)
    row.push(isObject(third) ? recordValue(third, [], true) : plainValue(third));
  return row;
}

function* rowsOf({ sources, targets, weights }: EdgeColumns): Generator<unknown> {
  for (let at = 0; at < sources.length; at++) yield [sources[at], targets[at], weights?.[at]];
}

function* mapped<Item>(items: Iterable<Item>, convert: (item: Item) => unknown): Generator<unknown> {
  for (const item of items) yield convert(item);
}

/** What an input holds. `nodes` is undefined for bare edges. */
function partsOf(input: unknown): { edges: Items; size?: number; nodes?: Items; head?: Fields } {
  if (isColumns(input)) return { edges: rowsOf(input), size: input.sources.length };
  if (isObject(input) && typeof input.edgeEntries === "function") {
    const graph = input as unknown as GraphologyGraph & { size: number };
    const head = { directed: graph.directedSize > 0, multi: graph.multi };
    const edges = mapped(graph.edgeEntries(), ({ source, target, attributes, undirected }) => ({
      source,
      target,
      attributes,
      undirected,
    }));
    return {
      edges,
      size: graph.size,
      nodes: mapped(graph.nodeEntries(), ({ node, attributes }) => ({ key: node, attributes })),
      head,
    };
  }
  if (isObject(input) && isObject(input.elements)) return partsOf(input.elements);
  if (isObject(input) && (Symbol.iterator in input || Symbol.asyncIterator in input)) {
    return { edges: input as unknown as Items, size: Array.isArray(input) ? input.length : undefined };
  }
  const fields = isObject(input) ? input : {};
  const edges = fields.links ?? fields.edges;
  if (Array.isArray(edges)) {
    const { type, multi } = isObject(fields.options) ? fields.options : ({} as Fields);
    const head = { directed: fields.directed, type, multi: multi ?? fields.multigraph };
    return { edges, size: edges.length, nodes: Array.isArray(fields.nodes) ? fields.nodes : [], head };
  }
  throw invalidInput(
    `A graph cannot be read from ${isBuiltIn(input, "Promise") ? "a promise: await it first" : show(input)}. Pass text, bytes, a Blob, a stream, a Response, a URL, an iterable of edges, { sources, targets }, { nodes, links } or a graphology graph.`,
  );
}

/** @internal */
export function asJson(input: unknown, options: ReaderOptions & ControlOptions): JsonSource {
  const { edges, size, nodes, head } = partsOf(input);
  const yieldIfDue = yielder(options.signal);
  const { columns, format } = options;
  const ends = columns ? [columns.source, columns.target] : ["source", "target", "from", "to", "src", "dst"];
  // Rows with a choice of columns by position, or of a format, are a table.
  const isTable =
    !nodes &&
    !isColumns(input) &&
    (typeof columns?.source === "number" || (format ?? "node-link") !== "node-link");
  const args: ReaderArgs = isColumns(input)
    ? { format: "node-link", columns: undefined }
    : { format: isTable ? format : undefined };
  let done = 0;
  async function* array(items: Items, convert: (item: unknown) => unknown): AsyncGenerator<string> {
    let opener = "[";
    for await (const batch of inBatches(items, convert, options.signal)) {
      yield opener + JSON.stringify(batch).slice(1, -1);
      opener = ",";
      if (items === edges) done += batch.length;
      await yieldIfDue();
    }
    yield opener === "[" ? "[]" : "]";
  }
  async function* pieces(): AsyncGenerator<string> {
    if (nodes) {
      yield `{"options":${JSON.stringify(head)},"nodes":`;
      yield* array(nodes, nodeValue);
      yield ',"links":';
    }
    yield* array(edges, (edge) => edgeValue(edge, ends, isTable));
    if (nodes) yield "}";
  }
  return { pieces: pieces(), fraction: () => (size ? done / size : 0), args };
}

/** Converts each item at once, because a generator may reuse the object that it yields. */
async function* inBatches(
  items: Items,
  convert: (item: unknown) => unknown,
  signal: AbortSignal | undefined,
): AsyncGenerator<unknown[]> {
  const batch: unknown[] = [];
  if (Symbol.iterator in items) {
    for (const item of items) if (batch.push(convert(item)) === batchSize) yield batch.splice(0);
  } else {
    for await (const item of untilAborted(items, signal)) {
      if (batch.push(convert(item)) === batchSize) yield batch.splice(0);
    }
  }
  if (batch.length > 0) yield batch;
}
