// The methods that train on a graph.
import type { Embedding } from "../embedding/embedding.js";
import type { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import {
  choice,
  defaultsOf,
  omit,
  type Parsed,
  parseOptions,
  pick,
  type RulesFor,
  withDefault,
} from "../options.js";
import { runTraining, separate } from "./job.js";
import {
  type OptimizerOptions,
  optimizerRules,
  type TrainingOptions,
  trainingRules,
  type UniformWalkOptions,
  uniformWalkRules,
  type WalkOptions,
  walkRules,
} from "./options.js";

export interface Node2VecOptions extends WalkOptions, TrainingOptions {}

const fixedByDeepWalk = ["architecture", "objective", "tied", "negative", "negativeExponent"] as const;

export interface DeepWalkOptions
  extends UniformWalkOptions,
    Omit<TrainingOptions, (typeof fixedByDeepWalk)[number]> {}

export interface LineOptions extends OptimizerOptions {
  /**
   * 1 draws linked nodes together, and 2 nodes with the same neighbours. "both", the default, gives
   * half the dimensions to each and scales each half to length 1.
   */
  order?: 1 | 2 | "both";
}

/** @internal */
export const embedRules = { ...walkRules, ...trainingRules } satisfies RulesFor<Node2VecOptions>;

/** @internal */
export const deepWalkRules = {
  ...uniformWalkRules,
  ...omit(trainingRules, fixedByDeepWalk),
} satisfies RulesFor<DeepWalkOptions>;

/** @internal */
export const lineRules = {
  order: withDefault("both", choice([1, 2, "both"], "the proximity that LINE keeps")),
  ...optimizerRules,
} satisfies RulesFor<LineOptions>;

/** What each method does when an option is left out. One that is undefined here is chosen for each run. */
export const defaultOptions: {
  readonly node2vec: Readonly<Node2VecOptions>;
  readonly deepwalk: Readonly<DeepWalkOptions>;
  readonly line: Readonly<LineOptions>;
} = { node2vec: defaultsOf(embedRules), deepwalk: defaultsOf(deepWalkRules), line: defaultsOf(lineRules) };

/** `node2vec` for a graph that is read and options that are parsed. @internal */
export function embed(graph: Graph, options: Parsed<typeof embedRules>): Promise<Embedding> {
  const { control, settings } = separate(pick(options, embedRules));
  const inputs = { control, settings, graph: graph.rows };
  return runTraining(graph.index, { method: "node2vec", job: "trainWalks", args: settings, ...inputs });
}

/** Gives each node a vector, by training word2vec on biased random walks. */
export async function node2vec(
  input: GraphInput,
  options?: Node2VecOptions & ReaderOptions,
): Promise<Embedding> {
  const parsed = parseOptions(options, { ...embedRules, ...readerRules });
  return embed(await toGraph(input, parsed), parsed);
}

/** DeepWalk: skip-gram with hierarchical softmax on unbiased walks. */
export async function deepwalk(
  input: GraphInput,
  options?: DeepWalkOptions & ReaderOptions,
): Promise<Embedding> {
  const parsed = parseOptions(options, { ...deepWalkRules, ...readerRules });
  const graph = await toGraph(input, parsed);
  const { control, settings } = separate(pick(parsed, deepWalkRules));
  const args = { ...defaultsOf(embedRules), ...settings, objective: "hierarchical-softmax" } as const;
  return runTraining(graph.index, {
    method: "deepwalk",
    job: "trainWalks",
    args,
    control,
    settings,
    graph: graph.rows,
  });
}

/** LINE: negative sampling on edges drawn by weight. An epoch draws as many edges as the graph has. */
export async function line(input: GraphInput, options?: LineOptions & ReaderOptions): Promise<Embedding> {
  const parsed = parseOptions(options, { ...lineRules, ...readerRules });
  const graph = await toGraph(input, parsed);
  const { control, settings } = separate(pick(parsed, lineRules));
  return runTraining(graph.index, {
    method: "line",
    job: "trainEdges",
    args: { ...settings, order: `${settings.order}` },
    control,
    settings,
    graph: graph.rows,
  });
}
