// Stands in for ../train/embed.ts until the trainer is in place.
import type { Embedding } from "../embedding/embedding.js";
import { Node2VecError } from "../errors.js";
import type { Graph } from "../graph/graph.js";
import type { Parsed } from "../options.js";
import { trainingRules, walkRules } from "../train/options.js";

/** @internal */
export const embedRules = { ...walkRules, ...trainingRules };

/** @internal */
export async function embed(_graph: Graph, _options: Parsed<typeof embedRules>): Promise<Embedding> {
  throw new Node2VecError("ENGINE_UNAVAILABLE", "This build has no trainer.");
}
