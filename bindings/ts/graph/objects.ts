// Graphs that are JavaScript values already.

import type { ControlOptions } from "../control.js";
import { invalidInput } from "../errors.js";
import type { NodeId } from "../ids.js";
import { untilAborted } from "../io/iterate.js";
import { yielder } from "../io/yielding.js";
import { show } from "../options.js";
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

/** An input written out as JSON, a batch at a time, for the parser that reads JSON files. @internal */
export interface JsonSource {
  pieces: AsyncIterable<string>;
  fraction(): number;
}

type Items = Iterable<unknown> | AsyncIterable<unknown>;
type Fields = Record<string, unknown>;

const batchSize = 4096;
const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** Whether `input` has columns, which are then checked. @internal */
export function isColumns(input: unknown): input is EdgeColumns {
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

function weightValue(value: unknown): unknown {
  return value === undefined || Number.isFinite(value) ? value : String(value);
}

/** Copies only what is read, since the rest may be large or circular. */
function edgeValue(edge: unknown, columns: ReaderOptions["columns"], weighted: boolean | undefined): unknown {
  if (!isObject(edge)) {
    throw invalidInput(
      `Each edge must be [source, target, weight?] or { source, target }, not ${show(edge)}.`,
    );
  }
  const isList = Array.isArray(edge) || ArrayBuffer.isView(edge);
  if (isList && !columns && (edge.length as number) > 3) {
    throw invalidInput(
      `The edge ${show(edge)} has more than a source, a target and a weight. Set \`columns\` to choose them.`,
    );
  }
  const fields = isObject(edge.data) && !("source" in edge) ? edge.data : edge;
  const attributes = isList ? fields[2] : fields.attributes;
  const { weight, value } = isObject(attributes)
    ? { ...fields, ...attributes }
    : isList
      ? { weight: attributes }
      : fields;
  const source = columns ? fields[columns.source] : isList ? fields[0] : (fields.source ?? fields.from);
  const target = columns ? fields[columns.target] : isList ? fields[1] : (fields.target ?? fields.to);
  let chosen = columns && !weighted ? undefined : (weight ?? value);
  if (columns?.weight !== undefined) {
    chosen = fields[columns.weight] ?? (isObject(attributes) ? attributes[columns.weight] : undefined);
  }
  const row = [idValue(source), idValue(target)];
  if (edge.undirected === true) row.push({ weight: weightValue(chosen ?? undefined), undirected: true });
  else if (chosen !== undefined && chosen !== null) row.push(weightValue(chosen));
  return row;
}

function* rowsOf({ sources, targets, weights }: EdgeColumns): Generator<unknown> {
  for (let at = 0; at < sources.length; at++) yield [sources[at], targets[at], weights?.[at]];
}

/** What an input holds. `nodes` is undefined for bare edges. */
function partsOf(input: unknown): { edges: Items; size?: number; nodes?: Items; head?: Fields } {
  if (isColumns(input)) return { edges: rowsOf(input), size: input.sources.length };
  if (isObject(input) && typeof input.edgeEntries === "function") {
    const graph = input as unknown as GraphologyGraph & { size: number };
    const head = { directed: graph.directedSize > 0 };
    return { edges: graph.edgeEntries(), size: graph.size, nodes: graph.nodes(), head };
  }
  if (isObject(input) && (Symbol.iterator in input || Symbol.asyncIterator in input)) {
    return { edges: input as unknown as Items, size: Array.isArray(input) ? input.length : undefined };
  }
  const fields = isObject(input) ? input : {};
  const edges = fields.links ?? fields.edges;
  if (Array.isArray(edges)) {
    const head = {
      directed: fields.directed,
      type: isObject(fields.options) ? fields.options.type : undefined,
    };
    return { edges, size: edges.length, nodes: Array.isArray(fields.nodes) ? fields.nodes : [], head };
  }
  throw invalidInput(
    `A graph cannot be read from ${input instanceof Promise ? "a promise: await it first" : show(input)}. Pass text, bytes, a Blob, a stream, a Response, a URL, an iterable of edges, { sources, targets }, { nodes, links } or a graphology graph.`,
  );
}

/** @internal */
export function asJson(input: unknown, options: ReaderOptions & ControlOptions): JsonSource {
  const { edges, size, nodes, head } = partsOf(input);
  const yieldIfDue = yielder(options.signal);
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
      yield* array(nodes, idValue);
      yield ',"links":';
    }
    yield* array(edges, (edge) => edgeValue(edge, options.columns, options.weighted));
    if (nodes) yield "}";
  }
  return { pieces: pieces(), fraction: () => (size ? done / size : 0) };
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
