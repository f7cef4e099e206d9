import { type ControlOptions, seedOf } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { type EdgeOperator, edgeOperators } from "../embedding/operators.js";
import type { LinkExamples } from "../engine/jobs/analysis.js";
import { runJob } from "../engine/lease.js";
import { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import { boolean, parseOptions, pick, type RulesFor, share, withDefault } from "../options.js";
import { embed, embedRules } from "../train/embed.js";
import type { TrainingOptions, WalkOptions } from "../train/options.js";

export interface EvaluateLinksOptions extends WalkOptions, TrainingOptions, ReaderOptions {
  /** The share of the edges to hide, as far as the graph stays connected. Default 0.2. */
  hiddenShare?: number;
  /** A control: trains on the hidden edges too, to show the inflated AUC of a leak. Default false. */
  trainOnHidden?: boolean;
}

export interface LinkEvaluation {
  /** For each operator, the chance that a hidden edge outscores a non-edge. Guessing gives 0.5. */
  auc: Record<EdgeOperator, number>;
  /** The AUC, on the same pairs, of scores that need no embedding. */
  baselines: { commonNeighbors: number; adamicAdar: number; preferentialAttachment: number };
  /** The operator with the highest AUC. */
  best: EdgeOperator;
  /** The number of linked pairs that were hidden. */
  hiddenEdges: number;
  /** The number of pairs behind each AUC: hidden edges and non-edges that the classifier never saw. */
  testPairs: number;
  /** Whether the non-edges were drawn across two sides. */
  bipartite: boolean;
}

/** Without the reader's rules. @internal */
export const evaluateLinksRules = {
  hiddenShare: withDefault(0.2, share("share of the edges to hide")),
  trainOnHidden: withDefault(false, boolean("a control: train on the hidden edges too")),
  ...embedRules,
} satisfies RulesFor<Omit<EvaluateLinksOptions, keyof ReaderOptions>>;

/** Hides edges, and gives the graph that remains and the pairs to score. @internal */
export async function hideEdges(graph: Graph, share: number, seed: number, control: ControlOptions) {
  const { offsets, targets, weights, ...split } = await runJob(
    control,
    "hideEdges",
    { share, seed },
    { graph: graph.rows },
  );
  const rows = { ...graph.rows, offsets, targets, weights, relations: undefined };
  const edgeCount = graph.edgeCount - (graph.rows.targets.length - targets.length) / (graph.directed ? 1 : 2);
  return { ...split, remaining: new Graph(graph.ids, rows, edgeCount, graph.report) };
}

/** @internal */
export function linkAuc(
  embedding: Embedding,
  { edges, nonEdges }: LinkExamples,
  operator: EdgeOperator,
  control: ControlOptions,
): Promise<number> {
  return runJob(control, "linkAuc", { edges, nonEdges, operator }, { vectors: embedding.rows });
}

/** Hides some edges, trains on the rest, and measures how well the vectors tell them from non-edges. */
export async function evaluateLinks(
  input: GraphInput,
  options?: EvaluateLinksOptions,
): Promise<LinkEvaluation> {
  const parsed = parseOptions(options, { ...readerRules, ...evaluateLinksRules });
  const graph = await toGraph(input, parsed);
  const seed = seedOf(parsed);
  const split = await hideEdges(graph, parsed.hiddenShare, seed, parsed);
  const seen = parsed.trainOnHidden ? graph : split.remaining;
  const embedding = await embed(seen, { ...pick(parsed, embedRules), seed });
  const auc = { average: 0, hadamard: 0, l1: 0, l2: 0 };
  for (const [done, operator] of edgeOperators.entries()) {
    parsed.onProgress?.({ phase: "scoring", fraction: done / edgeOperators.length });
    auc[operator] = await linkAuc(embedding, split, operator, { ...parsed, onProgress: undefined });
  }
  parsed.onProgress?.({ phase: "scoring", fraction: 1 });
  const best = edgeOperators.reduce((a, b) => (auc[b] > auc[a] ? b : a));
  const { baselines, hiddenEdges, testPairs, bipartite } = split;
  return { auc, baselines, best, hiddenEdges, testPairs, bipartite };
}
