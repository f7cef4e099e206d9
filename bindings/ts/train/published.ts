// The published methods, whose results compare with the literature.
import { type ControlOptions, controlRules, type SeedOptions, seedRules } from "../control.js";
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
import { steered } from "./steering.js";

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

export type ProneOptions = Pick<OptimizerOptions, "dimensions"> & SeedOptions & ControlOptions;

/** @internal */
export const node2vecRules = { ...walkRules, ...trainingRules } satisfies RulesFor<Node2VecOptions>;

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

/** @internal */
export const proneRules = {
  dimensions: optimizerRules.dimensions,
  ...seedRules,
  ...controlRules,
} satisfies RulesFor<ProneOptions>;

/** @internal */
export function trainNode2vec(graph: Graph, options: Parsed<typeof node2vecRules>): Promise<Embedding> {
  const { control, settings } = separate(pick(options, node2vecRules));
  const args = steered(graph, settings);
  const inputs = { control, settings, graph: graph.rows };
  return runTraining(graph.index, { method: "node2vec", job: "trainWalks", args, ...inputs });
}

/** @internal */
export function trainDeepWalk(graph: Graph, options: Parsed<typeof deepWalkRules>): Promise<Embedding> {
  const { control, settings } = separate(pick(options, deepWalkRules));
  const args = { ...defaultsOf(node2vecRules), ...settings, objective: "hierarchical-softmax" } as const;
  const inputs = { control, settings, graph: graph.rows };
  return runTraining(graph.index, {
    method: "deepwalk",
    job: "trainWalks",
    args: steered(graph, args),
    ...inputs,
  });
}

/** @internal */
export function trainLine(graph: Graph, options: Parsed<typeof lineRules>): Promise<Embedding> {
  const { control, settings } = separate(pick(options, lineRules));
  const args = { ...settings, order: `${settings.order}` } as const;
  const inputs = { control, settings, graph: graph.rows };
  return runTraining(graph.index, { method: "line", job: "trainEdges", args, ...inputs });
}

/** @internal */
export function trainProne(graph: Graph, options: Parsed<typeof proneRules>): Promise<Embedding> {
  const { control, settings } = separate(pick(options, proneRules));
  const inputs = { control, settings, graph: graph.rows };
  return runTraining(graph.index, { method: "prone", job: "trainProne", args: settings, ...inputs });
}

/** Gives each node a vector, by training word2vec on biased random walks. */
export async function node2vec(
  input: GraphInput,
  options?: Node2VecOptions & ReaderOptions,
): Promise<Embedding> {
  const parsed = parseOptions(options, { ...node2vecRules, ...readerRules });
  return trainNode2vec(await toGraph(input, parsed), parsed);
}

/** DeepWalk: skip-gram with hierarchical softmax on unbiased walks. */
export async function deepwalk(
  input: GraphInput,
  options?: DeepWalkOptions & ReaderOptions,
): Promise<Embedding> {
  const parsed = parseOptions(options, { ...deepWalkRules, ...readerRules });
  return trainDeepWalk(await toGraph(input, parsed), parsed);
}

/** LINE: negative sampling on edges drawn by weight. An epoch draws as many edges as the graph has. */
export async function line(input: GraphInput, options?: LineOptions & ReaderOptions): Promise<Embedding> {
  const parsed = parseOptions(options, { ...lineRules, ...readerRules });
  return trainLine(await toGraph(input, parsed), parsed);
}

/** ProNE: a sparse factorisation and a spectral filter, with no walks. Edges count in both directions. */
export async function prone(input: GraphInput, options?: ProneOptions & ReaderOptions): Promise<Embedding> {
  const parsed = parseOptions(options, { ...proneRules, ...readerRules });
  return trainProne(await toGraph(input, parsed), parsed);
}
