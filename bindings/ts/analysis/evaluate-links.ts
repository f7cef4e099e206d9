import { type ControlOptions, seedOf } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { type EdgeOperator, edgeOperators } from "../embedding/operators.js";
import type { LinkExamples, LinkRanking } from "../engine/jobs/analysis.js";
import { runJob } from "../engine/lease.js";
import { invalidOption } from "../errors.js";
import { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import { isByteInput } from "../io/bytes.js";
import { boolean, parseOptions, type RulesFor, share, withDefault } from "../options.js";
import { type MethodOptions, methodRules, trainBy } from "../train/methods.js";
import { readHiddenEdges, withoutLayout } from "./hidden-edges.js";
import { graphRule, rowsOfNodes } from "./matching.js";

export interface EvaluateLinksOptions extends MethodOptions, ReaderOptions {
  /** The share of the edges to hide, as far as the graph stays connected. Default 0.2. */
  hiddenShare?: number;
  /** Edges of your own to hide and find, in any form that `readGraph` takes. The graph need not have them. */
  hidden?: GraphInput;
  /** A control: trains on the hidden edges too, to show the inflated AUC of a leak. Default false. */
  trainOnHidden?: boolean;
}

export interface LinkEvaluation {
  /** How well `suggestLinks` finds the hidden edges, beside the classical methods. */
  ranking: LinkRanking;
  /** For each operator, the chance that a hidden edge outscores a non-edge. Guessing gives 0.5. */
  auc: Record<EdgeOperator, number>;
  /** The AUC, on the same pairs, of scores that need no embedding. */
  baselines: { commonNeighbors: number; adamicAdar: number; preferentialAttachment: number };
  /** The operator with the highest AUC. */
  best: EdgeOperator;
  /** The number of linked pairs that were hidden. */
  hiddenEdges: number;
  /** The edges of `hidden` that were left out, because no method could find them. */
  skippedEdges: number;
  /** The number of pairs behind each AUC: hidden edges and non-edges that the classifier never saw. */
  testPairs: number;
  /** Whether the non-edges were drawn across two sides. */
  bipartite: boolean;
}

/** Without the reader's rules. @internal */
export const evaluateLinksRules = {
  hiddenShare: withDefault(0.2, share("share of the edges to hide")),
  hidden: graphRule("edges to hide"),
  trainOnHidden: withDefault(false, boolean("a control: train on the hidden edges too")),
  ...methodRules,
} satisfies RulesFor<Omit<EvaluateLinksOptions, keyof ReaderOptions>>;

/** Hides a share of the edges or the given pairs, and gives the graph that remains and the pairs to score. @internal */
export async function hideEdges(
  graph: Graph,
  which: number | Uint32Array,
  seed: number,
  control: ControlOptions,
) {
  const { offsets, targets, weights, relations, ...split } = await runJob(
    control,
    "hideEdges",
    typeof which === "number" ? { share: which, seed } : { given: which, seed },
    { graph: graph.rows },
  );
  const rows = {
    ...graph.rows,
    offsets,
    targets,
    weights,
    relations: relations && { ...relations, names: [...graph.relations] },
  };
  const edgeCount = graph.edgeCount - (graph.rows.targets.length - targets.length) / (graph.directed ? 1 : 2);
  return { ...split, remaining: new Graph({ ...graph, rows, edgeCount, events: undefined }) };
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

/** Hides some edges, trains on the rest, and measures how well they are found again. */
export async function evaluateLinks(
  input: GraphInput,
  options?: EvaluateLinksOptions,
): Promise<LinkEvaluation> {
  const parsed = parseOptions(options, { ...readerRules, ...evaluateLinksRules });
  if (parsed.hidden !== undefined && (options?.hiddenShare !== undefined || parsed.trainOnHidden)) {
    throw invalidOption('Option "hidden" goes with neither "hiddenShare" nor "trainOnHidden".');
  }
  // Beside a graph that is read already, the options of a file are those of `hidden`.
  const ofHidden = input instanceof Graph && isByteInput(parsed.hidden);
  const graph = await toGraph(input, ofHidden ? withoutLayout(parsed) : parsed);
  const seed = seedOf(parsed);
  const own = parsed.hidden === undefined ? undefined : await readHiddenEdges(parsed.hidden, graph, parsed);
  const split = await hideEdges(graph, own?.pairs ?? parsed.hiddenShare, seed, parsed);
  const seen = parsed.trainOnHidden ? graph : split.remaining;
  const embedding = await trainBy(seen, { ...parsed, seed });
  const auc = { average: 0, hadamard: 0, l1: 0, l2: 0 };
  for (const [done, operator] of edgeOperators.entries()) {
    parsed.onProgress?.({ phase: "scoring", fraction: done / edgeOperators.length });
    auc[operator] = await linkAuc(embedding, split, operator, { ...parsed, onProgress: undefined });
  }
  parsed.onProgress?.({ phase: "scoring", fraction: 1 });
  const best = edgeOperators.reduce((a, b) => (auc[b] > auc[a] ? b : a));
  const { baselines, hiddenEdges, testPairs, bipartite, hidden, remaining } = split;
  const ranking = await runJob(
    parsed,
    "scoreRankings",
    // Our own split hides both directions of a pair, so the reverse of a remaining edge is never a hit.
    { hidden, rows: rowsOfNodes(embedding, remaining), reverseEdges: own !== undefined, seed },
    { graph: remaining.rows, vectors: embedding.rows },
  );
  const skippedEdges = own ? own.count - hiddenEdges : 0;
  return { ranking, auc, baselines, best, hiddenEdges, skippedEdges, testPairs, bipartite };
}
