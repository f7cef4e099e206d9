import { type ControlOptions, type Progress, seedOf } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import type { Graph } from "../graph/graph.js";
import type { LabelsInput } from "../graph/labels.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import {
  callback,
  integer,
  parseOptions,
  type Rule,
  type RulesFor,
  refuseOptions,
  rule,
  withDefault,
} from "../options.js";
import { checkMethodOptions, type MethodOptions, methodRules, methods, trainBy } from "../train/methods.js";
import { isObject } from "../values.js";
import { classifyRules, scoreSplits } from "./classify.js";
import { evaluateLinksRules, hideEdges, linkAuc } from "./evaluate-links.js";
import { labelTable } from "./label-table.js";
import { mean, noiseMargin, spread } from "./statistics.js";

export interface TuneOptions extends Omit<MethodOptions, "p" | "q">, ReaderOptions {
  /** The values of p to try. Default 0.25, 0.5, 1, 2 and 4. */
  p?: number | readonly number[];
  /** The values of q to try, with the same default. */
  q?: number | readonly number[];
  /** With labels the score is Micro-F1. Without, it is the Hadamard AUC on hidden edges. */
  labels?: LabelsInput;
  /** Trainings of each pair, each with a seed and a split of its own. At least 2. Default 3. */
  runs?: number;
  /** With labels: as in `classify`. */
  trainShare?: number;
  /** Without labels: as in `evaluateLinks`. */
  hiddenShare?: number;
  /** Takes each pair's result as soon as it is known. */
  onResult?: (result: TuneResult) => void;
}

export interface TuneResult {
  p: number;
  q: number;
  /** The mean of `scores`. */
  score: number;
  /** The standard deviation of `scores`. */
  spread: number;
  /** The score of each run. */
  scores: number[];
}

export interface Tuning {
  metric: "microF1" | "auc";
  /** In the order tried: each q for the first p, and so on. */
  results: TuneResult[];
  /** The result with the highest score. */
  best: TuneResult;
  /** The gap between two scores that noise alone exceeds one time in twenty. */
  margin: number;
  /** The results within `margin` of the best, best first. Any of them may be the true winner. */
  contenders: TuneResult[];
  /** Whether the best is ahead of every other pair by more than `margin`. */
  significant: boolean;
}

function grid(name: "p" | "q"): Rule<number | readonly number[]> {
  const { accepts, expected } = methodRules[name];
  return {
    flag: (text) => text.split(",").map(Number),
    help: `values of ${name} to try, separated by commas`,
    expected: `${expected}, or a list of them`,
    accepts: (value) => (Array.isArray(value) ? value.length > 0 && value.every(accepts) : accepts(value)),
    fallback: [0.25, 0.5, 1, 2, 4],
  };
}

/** Without the reader's rules. `labels` has no flag, since a command line must open the file. @internal */
export const tuneRules = {
  ...methodRules,
  p: grid("p"),
  q: grid("q"),
  labels: rule<LabelsInput>({
    help: "labels to score by",
    expected: "labels, as classify takes them",
    accepts: (value) => typeof value === "string" || isObject(value),
  }),
  runs: withDefault(3, integer(2, 100, "trainings of each pair")),
  trainShare: classifyRules.trainShare,
  hiddenShare: evaluateLinksRules.hiddenShare,
  onResult: callback<(result: TuneResult) => void>("takes each result"),
} satisfies RulesFor<Omit<TuneOptions, keyof ReaderOptions>>;

const splitsPerRun = 3;
/** Of a run's progress. Scoring is the rest. */
const trainingShare = 0.9;
/** The runs' seeds count up from one below this, and so stay safe integers. */
const seedRange = 2 ** 52;

/** What one run trains on and is scored by. It is the same for every pair, so that they compete fairly. */
interface Trial {
  graph: Graph;
  seed: number;
  score(embedding: Embedding): Promise<number>;
}

async function trialsOf(
  graph: Graph,
  seeds: number[],
  { labels, trainShare, hiddenShare }: TuneOptions & { hiddenShare: number },
  control: ControlOptions,
): Promise<Trial[]> {
  const table = labels === undefined ? undefined : await labelTable(labels, graph.index, control);
  const trials: Trial[] = [];
  for (const seed of seeds) {
    if (table) {
      const options = { ...control, trainShare, splits: splitsPerRun, seed };
      trials.push({
        graph,
        seed,
        score: async (made) => mean((await scoreSplits(made, table, options)).micro),
      });
    } else {
      const split = await hideEdges(graph, hiddenShare, seed, control);
      trials.push({
        graph: split.remaining,
        seed,
        score: (made) => linkAuc(made, split, "hadamard", control),
      });
    }
  }
  return trials;
}

/**
 * Searches a grid of p and q, and says whether the best pair stands out from the noise. A method that has no
 * p and q gives one result, whose score compares with that of another method at the same seed.
 */
export async function tune(input: GraphInput, options?: TuneOptions): Promise<Tuning> {
  const parsed = parseOptions(options, { ...readerRules, ...tuneRules });
  checkMethodOptions({ ...parsed, p: [options?.p].flat()[0], q: [options?.q].flat()[0] });
  if (parsed.labels === undefined) refuseOptions(options, ["trainShare"], 'needs "labels"');
  else refuseOptions(options, ["hiddenShare"], 'does not go with "labels", which give the score');
  const steered = "p" in methods[parsed.method].rules;
  const unsteered = { p: undefined, q: undefined };
  const graph = await toGraph(input, parsed);
  const first = seedOf(parsed);
  const seeds = Array.from({ length: parsed.runs }, (_, run) => (first % seedRange) + run);
  const trials = await trialsOf(graph, seeds, parsed, { threads: parsed.threads, signal: parsed.signal });
  const distinct = (values: number | readonly number[]) => [...new Set([values].flat())];
  const pairs = steered
    ? distinct(parsed.p).flatMap((p) => distinct(parsed.q).map((q) => ({ p, q })))
    : [{ p: 1, q: 1 }];

  const started = performance.now();
  let trained = 0;
  let fraction = 0;
  const advance = (part: number) => {
    fraction = Math.max(fraction, (trained + part) / (pairs.length * trials.length));
    const progress: Progress = { phase: "tuning", fraction };
    if (fraction > 0) progress.secondsLeft = ((performance.now() - started) / 1000) * (1 / fraction - 1);
    parsed.onProgress?.(progress);
  };
  const onProgress = (step: Progress) =>
    advance(step.phase === "training" ? trainingShare * step.fraction : 0);

  const results: TuneResult[] = [];
  for (const pair of pairs) {
    const scores: number[] = [];
    for (const { graph, seed, score } of trials) {
      scores.push(
        await score(await trainBy(graph, { ...parsed, ...(steered ? pair : unsteered), seed, onProgress })),
      );
      trained++;
      advance(0);
    }
    const result = { ...pair, score: mean(scores), spread: spread(scores), scores };
    results.push(result);
    parsed.onResult?.(result);
  }

  const ranked = results.toSorted((a, b) => b.score - a.score);
  const best = ranked[0] as TuneResult;
  const margin = noiseMargin(results.map(({ scores }) => scores));
  const contenders = ranked.filter(({ score }) => best.score - score <= margin);
  const significant = results.length > 1 && contenders.length === 1;
  return {
    metric: parsed.labels === undefined ? "auc" : "microF1",
    results,
    best,
    margin,
    contenders,
    significant,
  };
}
