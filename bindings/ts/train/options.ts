import { type ControlOptions, controlRules, type SeedOptions, seedRules } from "../control.js";
import { boolean, choice, integer, number, type RulesFor, withDefault } from "../options.js";
import { type SteeringOptions, steeringRules } from "./steering.js";

/** How many uniform walks to make, and how long. */
export interface UniformWalkOptions {
  /** Nodes in a walk, the start included. Default 80. */
  walkLength?: number;
  /** Walks from each node. Default 10. */
  numWalks?: number;
}

export interface WalkOptions extends UniformWalkOptions, SteeringOptions {
  /** The return parameter: a walk steps straight back with weight 1/p. Default 1. */
  p?: number;
  /** The in-out parameter: a walk moves away from where it came from with weight 1/q. Default 1. */
  q?: number;
}

/** What every method's trainer takes. */
export interface OptimizerOptions extends ControlOptions, SeedOptions {
  /** From 2 to 1024. Default 128. */
  dimensions?: number;
  /** Passes over the data. Default 1, or more when there is too little data to converge in one. */
  epochs?: number;
  /** Negative examples per positive one. Default 5. */
  negative?: number;
  /** Negatives are drawn in proportion to frequency to this power. Default 0.75. */
  negativeExponent?: number;
  /** The starting rate, which decays. Default 0.025. */
  learningRate?: number;
}

/** word2vec's options. Each means what it means in gensim. */
export interface TrainingOptions extends OptimizerOptions {
  /** The furthest that a context lies from its centre. Default 10. */
  window?: number;
  /** Nodes more frequent than about this are thinned out; 0 keeps all. Default 0.001. */
  subsample?: number;
  /** Default "skip-gram". */
  architecture?: "skip-gram" | "cbow";
  /** Default "negative-sampling". */
  objective?: "negative-sampling" | "hierarchical-softmax";
  /** One vector per node as both centre and context. Needs negative sampling. Default false. */
  tied?: boolean;
}

/** @internal */
export const uniformWalkRules = {
  walkLength: withDefault(80, integer(2, 100_000, "nodes in a walk")),
  numWalks: withDefault(10, integer(1, 1_000_000, "walks from each node")),
} satisfies RulesFor<UniformWalkOptions>;

/** @internal */
export const walkRules = {
  p: withDefault(1, number(1e-9, 1e9, "return parameter: lower steps back more")),
  q: withDefault(1, number(1e-9, 1e9, "in-out parameter: lower moves outward more")),
  ...uniformWalkRules,
  ...steeringRules,
} satisfies RulesFor<WalkOptions>;

/** @internal */
export const optimizerRules = {
  dimensions: withDefault(128, integer(2, 1024, "length of each vector")),
  epochs: integer(1, 1_000_000, "passes over the data (default: 1, more on a small graph)"),
  negative: withDefault(5, integer(1, 100, "negative examples per positive one")),
  negativeExponent: withDefault(0.75, number(-1, 1, "power of the frequency that negatives follow")),
  learningRate: withDefault(0.025, number(1e-6, 1e6, "starting learning rate")),
  ...seedRules,
  ...controlRules,
} satisfies RulesFor<OptimizerOptions>;

/** @internal */
export const trainingRules = {
  window: withDefault(10, integer(1, 100, "furthest distance from a centre to its context")),
  subsample: withDefault(0.001, number(0, 1, "frequency above which nodes are thinned out")),
  architecture: withDefault("skip-gram", choice(["skip-gram", "cbow"], "what predicts what")),
  objective: withDefault(
    "negative-sampling",
    choice(["negative-sampling", "hierarchical-softmax"], "the loss"),
  ),
  tied: withDefault(false, boolean("one vector per node as both centre and context")),
  ...optimizerRules,
} satisfies RulesFor<TrainingOptions>;
