// `embed`, this package's own method. docs/architecture.md describes it.
import type { Embedding } from "../embedding/embedding.js";
import type { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import {
  boolean,
  type Parsed,
  parseOptions,
  pick,
  type RulesFor,
  withDefault,
  withoutDefault,
} from "../options.js";
import { type FeatureOptions, featureRules, readFeatures, withFeatures } from "./features.js";
import { runTraining, separate } from "./job.js";
import { type Node2VecOptions, node2vecRules } from "./published.js";
import { steered } from "./steering.js";

/** Three defaults differ from node2vec's: `numWalks` is 1, `walkLength` is chosen from the graph, and `learningRate` is 0.05. */
export interface EmbedOptions extends Node2VecOptions, FeatureOptions {
  /** On a directed graph, walks follow the edges' directions only. Default false: they go both ways. */
  oneWay?: boolean;
}

/** @internal */
export const embedRules = {
  oneWay: withDefault(false, boolean("on a directed graph, walk along the edges' directions only")),
  ...featureRules,
  ...node2vecRules,
  numWalks: withDefault(1, node2vecRules.numWalks),
  walkLength: withoutDefault(node2vecRules.walkLength),
  learningRate: withDefault(0.05, node2vecRules.learningRate),
} satisfies RulesFor<EmbedOptions>;

/**
 * The steps that walks take from each node are this over the mean degree, within bounds. The spectral start
 * sees most of what a dense graph shows, and walks add most where edges are few.
 */
const stepsTimesDegree = 800;
const leastSteps = 16;
const mostSteps = 60;

/** A smaller graph gets more epochs, so as to have this many walks in all. */
const leastWalks = 5000;

function walkLengthFor({ nodeCount, edgeCount }: Graph): number {
  const meanDegree = (2 * edgeCount) / nodeCount;
  return Math.round(Math.min(Math.max(stepsTimesDegree / meanDegree, leastSteps), mostSteps));
}

/** @internal */
export async function trainEmbed(graph: Graph, options: Parsed<typeof embedRules>): Promise<Embedding> {
  const walkLength = options.walkLength ?? walkLengthFor(graph);
  // One-way walks may meet dead ends, which the engine makes up for only if the epochs are left to it.
  const enough = options.oneWay ? undefined : Math.ceil(leastWalks / (graph.nodeCount * options.numWalks));
  const epochs = options.epochs ?? enough;
  const { features, featureWeight, ...others } = pick(options, embedRules);
  const { control, settings } = separate({ ...others, walkLength, epochs });
  const featured = await readFeatures(graph, options, settings.seed, control);
  const args = steered(graph, settings);
  const links = await runTraining(graph.index, {
    method: "embed",
    job: "trainCombined",
    args,
    control,
    settings,
    automatic: (["walkLength", "epochs"] as const).filter((name) => settings[name] !== options[name]),
    graph: graph.rows,
  });
  return featured ? withFeatures(links, featured, args, control) : links;
}

/** Gives each node a vector: the best that this package can make, soonest. It needs no options. */
export async function embed(input: GraphInput, options?: EmbedOptions & ReaderOptions): Promise<Embedding> {
  const parsed = parseOptions(options, { ...embedRules, ...readerRules });
  return trainEmbed(await toGraph(input, parsed), parsed);
}
