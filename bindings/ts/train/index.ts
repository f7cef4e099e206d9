export { type EmbedOptions, embed } from "./embed.js";
export { extend } from "./extend.js";
export type { FeatureInput, FeatureOptions } from "./features.js";
export type { ExtendOptions } from "./inherited.js";
export { defaultOptions, type Method, type MethodOptions } from "./methods.js";
export type { OptimizerOptions, TrainingOptions, UniformWalkOptions, WalkOptions } from "./options.js";
export {
  type DeepWalkOptions,
  deepwalk,
  type LineOptions,
  line,
  type Node2VecOptions,
  node2vec,
  type ProneOptions,
  prone,
} from "./published.js";
export type { SteeringOptions } from "./steering.js";
export { type UpdateOptions, update } from "./update.js";
export { type RandomWalkOptions, randomWalks, type WalkBatch, type Walks } from "./walks.js";
export { type SequenceInput, word2vec } from "./word2vec.js";
