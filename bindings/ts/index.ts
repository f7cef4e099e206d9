export * from "./analysis/index.js";
export type { ControlOptions, Progress, SeedOptions } from "./control.js";
export * from "./embedding/index.js";
export { type AssetOptions, configure } from "./engine/assets.js";
export { type ErrorCode, Node2VecError, type Reading } from "./errors.js";
export * from "./formats/index.js";
export * from "./graph/index.js";
export type { NodeId } from "./ids.js";
export * from "./train/index.js";
