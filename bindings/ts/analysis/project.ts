import { type ControlOptions, controlRules, type SeedOptions, seedOf, seedRules } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { requireEmbedding } from "../embedding/embedding.js";
import { runJob } from "../engine/lease.js";
import {
  boolean,
  callback,
  choice,
  integer,
  number,
  parseOptions,
  type RulesFor,
  withDefault,
} from "../options.js";

export interface ProjectOptions extends ControlOptions, SeedOptions {
  /** "pca" is quick and linear; "tsne" keeps neighbours together. Default "pca". */
  method?: "pca" | "tsne";
  /** Scales each vector to length 1 first, so that nearness means cosine similarity. Default false. */
  normalize?: boolean;
  /** t-SNE: about how many neighbours a node keeps close. Default 30, and less for under 91 nodes. */
  perplexity?: number;
  /** t-SNE: steps of gradient descent. Default 750. */
  iterations?: number;
  /** t-SNE: takes the layout so far, up to 30 times a second, in a new array each time. */
  onLayout?: (coordinates: Float32Array, iteration: number) => void;
}

/** @internal */
export const projectRules = {
  method: withDefault("pca", choice(["pca", "tsne"], "how to project")),
  normalize: withDefault(false, boolean("scale each vector to length 1 first")),
  perplexity: withDefault(30, number(1, 500, "t-SNE: neighbours that a node keeps close")),
  iterations: withDefault(750, integer(1, 100_000, "t-SNE: steps of gradient descent")),
  onLayout: callback<NonNullable<ProjectOptions["onLayout"]>>("takes each intermediate layout"),
  ...seedRules,
  ...controlRules,
} satisfies RulesFor<ProjectOptions>;

/** Places the nodes in a plane: x and y of each, in the order of `ids`. Untrained nodes are at (0, 0). */
export async function project(embedding: Embedding, options?: ProjectOptions): Promise<Float32Array> {
  requireEmbedding(embedding, "project");
  const parsed = parseOptions(options, projectRules);
  const { method, normalize, perplexity, iterations, onLayout } = parsed;
  return runJob(
    parsed,
    "project",
    { tsne: method === "tsne", normalize, perplexity, iterations, animate: !!onLayout, seed: seedOf(parsed) },
    { vectors: embedding.rows, onEvent: ({ coordinates, iteration }) => onLayout?.(coordinates, iteration) },
  );
}
