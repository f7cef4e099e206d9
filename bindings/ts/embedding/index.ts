export { align } from "./align.js";
export {
  Embedding,
  type EmbeddingReport,
  type FeatureReference,
  type FeatureReport,
  type UpdateReport,
} from "./embedding.js";
export { loadEmbedding, type VectorArrays } from "./load.js";
export type { EdgeOperator } from "./operators.js";
export type { NodeFilter, RankingOptions } from "./ranking.js";
export type { Likes, SimilarNode, SimilarOptions, SimilarQuery } from "./similar.js";
