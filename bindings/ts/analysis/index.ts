export type { LinkRanking, RankingScore } from "../engine/jobs/analysis.js";
export { type Classification, type ClassifyOptions, classify, type Prediction } from "./classify.js";
export { type Clustering, type ClusterOptions, cluster } from "./cluster.js";
export { type EvaluateLinksOptions, evaluateLinks, type LinkEvaluation } from "./evaluate-links.js";
export { type ProjectOptions, project } from "./project.js";
export { type SuggestedLink, type SuggestLinksOptions, suggestLinks } from "./suggest-links.js";
export { type TuneOptions, type TuneResult, type Tuning, tune } from "./tune.js";
