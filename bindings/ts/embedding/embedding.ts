import type { Kinds, VectorRows } from "../engine/jobs/rows.js";
import { invalidInput } from "../errors.js";
import { type ExportFormat, type ExportOptions, exportEmbedding } from "../formats/write/export.js";
import type { IdIndex, NodeId } from "../ids.js";
import { show } from "../options.js";
import { combine, cosine, type EdgeOperator } from "./operators.js";
import { findSimilar, type SimilarNode, type SimilarOptions, type SimilarQuery } from "./similar.js";

/** Stands in a report for the table or the vectors that were given as `features`. No file or JSON holds it. */
export interface FeatureReference {
  toJSON(): undefined;
}

/** The lists are `metapaths` and the names of `features`, and the record is `relationWeights`. */
export type OptionValue =
  | FeatureReference
  | number
  | string
  | boolean
  | readonly string[]
  | readonly (readonly string[])[]
  | Readonly<Record<string, number>>;

export interface UpdateReport {
  added: number;
  removed: number;
  /** Nodes that were there before, and whose edges changed. Without a record of the old edges, it is all of them. */
  changed: number;
  /** About what share of the nodes' edges has changed since the last full training, from 0 to 1. */
  sinceTraining: number;
  /** Why all the nodes were trained afresh and aligned to the old vectors, if they were. */
  retrained?: "no-record" | "too-much-changed";
  /** The options of training that were given, but that nothing in this update needed. */
  unusedOptions?: string[];
}

/** A column of the features. */
export interface FeatureReport {
  name: string;
  type: "number" | "category" | "tags" | "vectors";
  /** How its cells were read, if they are not plain numbers or words. */
  note?: string;
  /** False if it tells no nodes apart, as a constant or a name does not, or if the features got no weight. */
  counted: boolean;
}

/** How an embedding was made. One loaded from another tool's file has only `untrained`. */
export interface EmbeddingReport {
  /** Nodes that no walk could teach. Their vectors are zero, and rankings leave them out. */
  untrained: string[];
  method?: "embed" | "prone" | "node2vec" | "deepwalk" | "line" | "word2vec";
  /** Present if the graph was directed. Calls that take the embedding and a file then read that so too. */
  directed?: true;
  /** The training options in force, defaults and `seed` included: enough to repeat the run. */
  options?: Record<string, OptionValue>;
  /** Those of `options` that were chosen for this graph, and would be chosen anew for another. */
  automatic?: string[];
  features?: FeatureReport[];
  /** Guesses that were made in reading the features. */
  warnings?: string[];
  threads?: number;
  /** Nodes visited by all walks of all epochs, before subsampling. */
  steps?: number;
  /** Time spent on walks and training. */
  seconds?: number;
  /** The mean loss per prediction at the end of training. */
  loss?: number;
  /** What `update` did. The other figures are those of the last full training. */
  update?: UpdateReport;
  /** From `align`: the nodes that it shares with the reference, and their mean cosine to it. */
  alignment?: { shared: number; similarity: number };
}

/** One vector per node, in ordinary memory. */
export class Embedding {
  readonly ids: readonly string[];
  readonly dimensions: number;
  /** Row-major, in the order of `ids`. Do not write to it: the engine may keep a copy. */
  readonly vectors: Float32Array;
  /** The kinds of node that its graph had, such as the two sides of a bipartite one. Otherwise empty. */
  readonly kinds: readonly string[];
  /** Whether it has a record of its graph's edges, with which `update` moves only the nodes that changed. */
  readonly updatable: boolean;
  readonly report: EmbeddingReport;
  /** @internal */
  readonly rows: VectorRows;
  /** @internal */
  readonly index: IdIndex;

  /** @internal */
  constructor(index: IdIndex, rows: VectorRows, report: EmbeddingReport) {
    this.ids = index.ids;
    this.dimensions = rows.dimensions;
    this.vectors = rows.values;
    this.kinds = rows.kinds?.names ?? [];
    this.updatable = rows.fingerprints !== undefined;
    this.report = report;
    this.rows = rows;
    this.index = index;
  }

  /** @internal */
  get nodeKinds(): Kinds | undefined {
    return this.rows.kinds;
  }

  /** @internal */
  get fingerprints(): Float32Array | undefined {
    return this.rows.fingerprints;
  }

  /** @internal */
  get featuresOnly(): Int32Array | undefined {
    return this.rows.featuresOnly;
  }

  /** The nodes that had features and no edges. A graph that lacks one has not deleted it. @internal */
  featuresOnlyIds(): Set<string> {
    return new Set(Array.from(this.featuresOnly ?? [], (row) => this.index.at(row)));
  }

  /** Undefined if nodes have no kinds. */
  kindOf(id: NodeId): string | undefined {
    const node = this.index.require(id);
    return this.kinds[this.nodeKinds?.codes[node] ?? -1];
  }

  has(id: NodeId): boolean {
    return this.index.find(id) !== undefined;
  }

  /** A copy of the node's vector. */
  vector(id: NodeId): Float32Array {
    const first = this.index.require(id) * this.dimensions;
    return this.vectors.slice(first, first + this.dimensions);
  }

  /** The cosine of the angle between two nodes' vectors, from −1 to 1. It is 0 for an untrained node. */
  similarity(a: NodeId, b: NodeId): number {
    return cosine(this.vector(a), this.vector(b));
  }

  /**
   * The nodes with the highest cosine similarity to a node, a vector or `{ like, unlike }`, best first. The
   * search is exact. A query's nodes are not among its results, and an untrained node has none. Where nodes
   * have kinds, the results are of the query's kind unless `kind` or `among` says otherwise.
   */
  async mostSimilar(query: SimilarQuery, options?: SimilarOptions): Promise<SimilarNode[]> {
    return (await findSimilar(this, [query], options)).flat();
  }

  /** `mostSimilar` for each of many queries. For every node of a large embedding, give a `recall` below 1. */
  mostSimilarBatch(queries: Iterable<SimilarQuery>, options?: SimilarOptions): Promise<SimilarNode[][]> {
    return findSimilar(this, queries, options);
  }

  /** A vector for the pair of nodes, as a feature for a link classifier. */
  edgeVector(a: NodeId, b: NodeId, operator: EdgeOperator = "hadamard"): Float32Array {
    return combine(this.vector(a), this.vector(b), operator);
  }

  /** The vectors as a file. */
  export(format: ExportFormat, options?: ExportOptions): Promise<Blob> {
    return exportEmbedding(this, format, options);
  }
}

/** @internal */
export function requireEmbedding(value: unknown, call: string, place = "first"): void {
  if (value instanceof Embedding) return;
  const given = value instanceof Promise ? "a Promise: await it first" : show(value);
  throw invalidInput(`The ${place} argument of ${call} must be an Embedding, not ${given}.`);
}
