import { type ControlOptions, controlRules, type SeedOptions, seedOf, seedRules } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { requireEmbedding } from "../embedding/embedding.js";
import { runJob } from "../engine/lease.js";
import { invalidOption } from "../errors.js";
import {
  boolean,
  callback,
  choice,
  integer,
  number,
  parseOptions,
  type RulesFor,
  refuseOptions,
  rule,
  withDefault,
} from "../options.js";

export interface ProjectOptions extends ControlOptions, SeedOptions {
  /** "pca" is quick and linear; "tsne" keeps neighbours together. Default "pca". */
  method?: "pca" | "tsne";
  /** Scales each vector to length 1 first, so that nearness means cosine similarity. Default false. */
  normalize?: boolean;
  /** t-SNE: about how many neighbours a node keeps close. Default 30, and less for under 91 nodes. */
  perplexity?: number;
  /** t-SNE: steps of gradient descent. Default 400. */
  iterations?: number;
  /** t-SNE: an earlier layout to go on from, so that the map keeps its shape. New nodes start among their neighbours. */
  start?: { ids: readonly string[]; coordinates: ArrayLike<number> };
  /** t-SNE: takes the layout so far, up to 30 times a second, in a new array each time. */
  onLayout?: (coordinates: Float32Array, iteration: number) => void;
}

type Start = NonNullable<ProjectOptions["start"]>;

/** t-SNE's own layouts are a few hundred wide. Far beyond this, squared distances would lose all precision. */
const farthestStart = 1e6;

function isStart(value: unknown): boolean {
  const { ids, coordinates } = Object(value) as Partial<Start>;
  if (!Array.isArray(ids) || coordinates?.length !== 2 * ids.length) return false;
  return Array.from(coordinates).every((at) => typeof at === "number" && Math.abs(at) <= farthestStart);
}

/** @internal */
export const projectRules = {
  method: withDefault("pca", choice(["pca", "tsne"], "how to project")),
  normalize: withDefault(false, boolean("scale each vector to length 1 first")),
  perplexity: withDefault(30, number(1, 500, "t-SNE: neighbours that a node keeps close")),
  iterations: withDefault(400, integer(1, 100_000, "t-SNE: steps of gradient descent")),
  start: rule<Start>({
    help: "t-SNE: an earlier layout to go on from",
    expected: `{ ids, coordinates }, with an x and a y within ±${farthestStart} for each id`,
    accepts: isStart,
  }),
  onLayout: callback<NonNullable<ProjectOptions["onLayout"]>>("takes each intermediate layout"),
  ...seedRules,
  ...controlRules,
} satisfies RulesFor<ProjectOptions>;

/** The earlier places in the order of the embedding's rows. */
function startingLayout(embedding: Embedding, { ids, coordinates }: Start): Float32Array {
  const layout = new Float32Array(2 * embedding.ids.length).fill(Number.NaN);
  for (const [at, id] of ids.entries()) {
    const row = embedding.index.find(id);
    const [x = 0, y = 0] = [coordinates[2 * at], coordinates[2 * at + 1]];
    // A node at (0, 0) was untrained, and had no place.
    if (row !== undefined && (x !== 0 || y !== 0)) layout.set([x, y], 2 * row);
  }
  if (!layout.every(Number.isNaN)) return layout;
  throw invalidOption('Option "start" places none of the embedding\'s nodes. Leave it out for a new layout.');
}

/** Places the nodes in a plane: x and y of each, in the order of `ids`. Untrained nodes are at (0, 0). */
export async function project(embedding: Embedding, options?: ProjectOptions): Promise<Float32Array> {
  requireEmbedding(embedding, "project");
  const parsed = parseOptions(options, projectRules);
  const { method, normalize, perplexity, iterations, onLayout } = parsed;
  if (method === "pca")
    refuseOptions(options, ["perplexity", "iterations", "start", "onLayout"], 'needs the method "tsne"');
  const start = parsed.start ? startingLayout(embedding, parsed.start) : new Float32Array();
  return runJob(
    parsed,
    "project",
    {
      tsne: method === "tsne",
      normalize,
      perplexity,
      iterations,
      start,
      animate: !!onLayout,
      seed: seedOf(parsed),
    },
    { vectors: embedding.rows, onEvent: ({ coordinates, iteration }) => onLayout?.(coordinates, iteration) },
  );
}
