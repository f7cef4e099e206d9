// The options with which `extend` and `update` train new nodes. They default to those that made the embedding.
import type { Embedding } from "../embedding/embedding.js";
import { omit } from "../options.js";
import { type Node2VecOptions, node2vecRules } from "./published.js";

/** An option that is left out has the value that the embedding was trained with, if that is known. */
export type ExtendOptions = Omit<Node2VecOptions, "dimensions">;

/** @internal */
export const extendRules = omit(node2vecRules, ["dimensions"]);

/** Where a method's report would mislead: what the method fixes, and, as undefined, what is not to be inherited. */
const overrides: Record<string, ExtendOptions> = {
  deepwalk: { objective: "hierarchical-softmax" },
  // LINE trains on edges, which are the pairs of a window of 1. Its epochs count edges, and not walks.
  line: { window: 1, subsample: 0, epochs: undefined },
  word2vec: { epochs: undefined },
  // Its training is short because it refines a spectral start, which new nodes do not have.
  embed: { numWalks: undefined, epochs: undefined, learningRate: undefined },
};

/** `extendRules`, with the settings that made the embedding as defaults. @internal */
export function inheritedRules({ report }: Embedding): typeof extendRules {
  const used: Record<string, unknown> = { ...report.options, ...overrides[report.method ?? ""] };
  const rules = Object.entries(extendRules).map(([name, rule]) => [
    name,
    rule.accepts(used[name]) ? { ...rule, fallback: used[name] } : rule,
  ]);
  return Object.fromEntries(rules);
}
