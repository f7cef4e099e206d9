// The kinds of graph that are JavaScript values already, and how to get at the nodes and the edges of each.
import { invalidInput } from "../errors.js";
import type { NodeId } from "../ids.js";
import { show } from "../options.js";
import { isBuiltIn } from "../values.js";
import { type Fields, isList, isObject } from "./json-values.js";
import type { ReaderOptions } from "./options.js";
import type { EdgePacker } from "./packed-edges.js";

/** `[source, target, weight?]`, or an object with those properties. */
export type Edge =
  | readonly [source: NodeId, target: NodeId, weight?: number]
  | readonly NodeId[]
  | { source: NodeId; target: NodeId; weight?: number; time?: number | string | Date };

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
  /** With it, the nodes are 0, 1, 2 and so on, in that order. */
  num_nodes?: number;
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

interface GraphologyEdge {
  source: string;
  target: string;
  attributes: object;
  undirected: boolean;
}

/** The part of a graphology graph that is read. */
export interface GraphologyGraph {
  readonly directedSize: number;
  readonly multi?: boolean;
  nodeEntries(): Iterable<{ node: string; attributes: object }>;
  edgeEntries(): Iterable<GraphologyEdge>;
}

const mostNodes = 16e6;

const isIndexRow = (row: ArrayLike<unknown>) =>
  row.length > 3 && (ArrayBuffer.isView(row) || row.length > 100);

/** The input's columns of ends, if that is what it has. The engine judges two short rows. */
function columnsOf(input: unknown, { format, columns }: ReaderOptions): EdgeColumns | undefined {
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

/** What an input holds. @internal */
export interface Parts<Item = unknown> {
  edges: Iterable<Item> | AsyncIterable<Item>;
  size?: number;
  /** Packs an item of `edges`, or returns false. */
  pack(packer: EdgePacker, item: Item): boolean;
  /** The edge that an item stands for, if it is not one itself. */
  edgeOf?(item: Item): unknown;
  /** Whether the input's form leaves no columns to choose. */
  isFixed?: boolean;
  /** Both are undefined for bare edges. */
  nodes?: Iterable<unknown>;
  head?: Fields;
}

const pack = (packer: EdgePacker, edge: unknown) => packer.add(edge);

/** The items are positions, which spares an array for each edge. */
function partsOfColumns({ sources, targets, weights }: EdgeColumns): Parts<number> {
  return {
    edges: Array.prototype.keys.call(sources),
    size: sources.length,
    pack: (packer, at) => packer.pack(sources[at], targets[at], weights?.[at]),
    edgeOf: (at) => [sources[at], targets[at], weights?.[at]],
    isFixed: true,
  };
}

function partsOfGraphology(graph: GraphologyGraph & { size?: number }): Parts<GraphologyEdge> {
  const directed = graph.directedSize > 0;
  function* nodes(): Generator<unknown> {
    for (const { node, attributes } of graph.nodeEntries())
      yield Object.keys(attributes).length > 0 ? { key: node, attributes } : node;
  }
  return {
    edges: graph.edgeEntries(),
    size: graph.size,
    pack(packer, { source, target, attributes, undirected }) {
      for (const key in attributes) if (key !== "weight") return false;
      return undirected !== directed && packer.pack(source, target, (attributes as Fields).weight);
    },
    edgeOf: ({ source, target, attributes, undirected }) => ({
      source,
      target,
      attributes,
      undirected: (directed && undirected) || undefined,
    }),
    nodes: nodes(),
    head: { directed, multi: graph.multi },
  };
}

function numberedNodes(count: unknown = 0): Iterable<number> {
  if (Number.isInteger(count) && Number(count) >= 0 && Number(count) <= mostNodes)
    return Array.prototype.keys.call({ length: count });
  throw invalidInput(`num_nodes must be a whole number up to 16 million, not ${show(count)}.`);
}

/** @internal */
export function partsOf(input: unknown, options: ReaderOptions): Parts {
  const columns = columnsOf(input, options);
  const fields = isObject(input) ? input : {};
  if (columns) return { ...partsOfColumns(columns), nodes: numberedNodes(fields.num_nodes), head: {} };
  if (typeof fields.edgeEntries === "function") return partsOfGraphology(input as GraphologyGraph);
  if (isObject(fields.elements)) return partsOf(fields.elements, options);
  if (Symbol.iterator in fields || Symbol.asyncIterator in fields)
    return { edges: input as Parts["edges"], size: Array.isArray(input) ? input.length : undefined, pack };
  const edges = fields.links ?? fields.edges;
  if (Array.isArray(edges)) {
    const { type, multi } = isObject(fields.options) ? fields.options : ({} as Fields);
    const head = { directed: fields.directed, type, multi: multi ?? fields.multigraph };
    return { edges, size: edges.length, pack, nodes: Array.isArray(fields.nodes) ? fields.nodes : [], head };
  }
  throw invalidInput(
    `A graph cannot be read from ${isBuiltIn(input, "Promise") ? "a promise: await it first" : show(input)}. Pass text, bytes, a Blob, a stream, a Response, a URL, an iterable of edges, { sources, targets }, { nodes, links } or a graphology graph.`,
  );
}
