export type { OptimizerOptions, TrainingOptions, UniformWalkOptions, WalkOptions } from "./options.js";
