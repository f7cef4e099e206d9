import { type ControlOptions, controlRules, type SeedOptions, seedOf, seedRules } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { requireEmbedding } from "../embedding/embedding.js";
import { runJob } from "../engine/lease.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraphOf } from "../graph/read.js";
import { integer, parseOptions, type RulesFor } from "../options.js";
import { graphRule, rowsOfNodes } from "./matching.js";

export interface ClusterOptions extends ControlOptions, SeedOptions, ReaderOptions {
  /** How many clusters to make. Default: the number that suits `graph`, or else separates the vectors best. */
  clusters?: number;
  /** The embedding's graph. Its edges then refine the clusters and choose their number. */
  graph?: GraphInput;
}

export interface Clustering {
  /** The number of clusters. It is below the one asked for only if there are too few distinct vectors. */
  count: number;
  /** Each node's cluster, in the order of `embedding.ids`: 0 is the largest, and −1 an untrained node. */
  assignments: Int32Array;
  /** The number of nodes in each cluster. */
  sizes: number[];
  /** The mean silhouette by cosine distance: near 1 for clear clusters, near 0 for none. */
  silhouette: number;
  /** With `graph`: the share of the edges' weight that lies within clusters, less the share that chance would put there. */
  modularity?: number;
}

/** Without the reader's rules. @internal */
export const clusterRules = {
  clusters: integer(1, 10_000, "number of clusters (default: chosen from the data)"),
  graph: graphRule("the graph that the vectors were made from"),
  ...seedRules,
  ...controlRules,
} satisfies RulesFor<Omit<ClusterOptions, keyof ReaderOptions>>;

/** Groups the nodes by k-means++ on their normalised vectors, and with `graph`, by its edges too. */
export async function cluster(embedding: Embedding, options?: ClusterOptions): Promise<Clustering> {
  requireEmbedding(embedding, "cluster");
  // Without a graph, the reader's options are unknown ones.
  const reading = options?.graph === undefined ? ({} as typeof readerRules) : readerRules;
  const parsed = parseOptions(options, { ...reading, ...clusterRules });
  const graph = parsed.graph === undefined ? undefined : await toGraphOf(embedding, parsed.graph, parsed);
  const { sizes, ...found } = await runJob(
    parsed,
    "cluster",
    { clusters: parsed.clusters ?? 0, seed: seedOf(parsed), rows: graph && rowsOfNodes(embedding, graph) },
    { vectors: embedding.rows, graph: graph?.rows },
  );
  return { count: sizes.length, sizes: [...sizes], ...found };
}
