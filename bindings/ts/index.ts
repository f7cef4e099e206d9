export type { ControlOptions, Progress, SeedOptions } from "./control.js";
export { Embedding, type EmbeddingReport } from "./embedding/embedding.js";
export { type AssetOptions, configure } from "./engine/assets.js";
export { type ErrorCode, Node2VecError } from "./errors.js";
export { Graph, type GraphReport } from "./graph/graph.js";
export type { NodeId } from "./ids.js";
