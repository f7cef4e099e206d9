import { type ControlOptions, controlRules, type SeedOptions, seedOf, seedRules } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { requireEmbedding } from "../embedding/embedding.js";
import { runJob } from "../engine/lease.js";
import { integer, parseOptions, type RulesFor } from "../options.js";

export interface ClusterOptions extends ControlOptions, SeedOptions {
  /** How many clusters to make. Default: the number, up to 100, that separates the nodes best. */
  clusters?: number;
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
}

/** @internal */
export const clusterRules = {
  clusters: integer(1, 10_000, "number of clusters (default: chosen from the data)"),
  ...seedRules,
  ...controlRules,
} satisfies RulesFor<ClusterOptions>;

/** Groups the nodes by k-means++ on their normalised vectors. */
export async function cluster(embedding: Embedding, options?: ClusterOptions): Promise<Clustering> {
  requireEmbedding(embedding, "cluster");
  const parsed = parseOptions(options, clusterRules);
  const { assignments, sizes, silhouette } = await runJob(
    parsed,
    "cluster",
    { clusters: parsed.clusters ?? 0, seed: seedOf(parsed) },
    { vectors: embedding.rows },
  );
  return { count: sizes.length, assignments, sizes: [...sizes], silhouette };
}
