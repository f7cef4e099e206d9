export {
  type DeepWalkOptions,
  deepwalk,
  defaultOptions,
  type LineOptions,
  line,
  type Node2VecOptions,
  node2vec,
} from "./embed.js";
export { type ExtendOptions, extend } from "./extend.js";
export type { OptimizerOptions, TrainingOptions, UniformWalkOptions, WalkOptions } from "./options.js";
export { type RandomWalkOptions, randomWalks, type WalkBatch, type Walks } from "./walks.js";
export { type SequenceInput, word2vec } from "./word2vec.js";
