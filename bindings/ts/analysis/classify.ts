import { type ControlOptions, controlRules, type SeedOptions, seedOf, seedRules } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { requireEmbedding } from "../embedding/embedding.js";
import { runJob } from "../engine/lease.js";
import { invalidOption } from "../errors.js";
import type { LabelsInput } from "../graph/labels.js";
import type { IdIndex, NodeId } from "../ids.js";
import { idList } from "../ids.js";
import {
  boolean,
  integer,
  type Parsed,
  parseOptions,
  type RulesFor,
  share,
  show,
  withDefault,
} from "../options.js";
import { type LabelTable, labelTable } from "./label-table.js";
import { mean, spread } from "./statistics.js";

export interface ClassifyOptions extends ControlOptions, SeedOptions {
  /** The share of the labelled nodes that each random split fits on. Default 0.5. */
  trainShare?: number;
  /** Random splits to average over. Default 10, or 3 above 20,000 labelled nodes. */
  splits?: number;
  /** The nodes to fit on, instead of random splits. Default: the labelled nodes outside `test`. */
  train?: Iterable<NodeId>;
  /** The nodes to score, instead of random splits. Default: the labelled nodes outside `train`. */
  test?: Iterable<NodeId>;
  /** Whether to predict labels for the nodes that have none. Default true. */
  predict?: boolean;
}

export interface Prediction {
  id: string;
  /** The likeliest label, and with multi-label data every other that is more likely than not. */
  labels: string[];
  /** The probability of each of `labels`. */
  probabilities: number[];
}

export interface Classification {
  /** The mean over the splits. With one label a node, this is the accuracy. */
  microF1: number;
  /** The mean over the splits of the labels' mean F1, in which a rare label counts as much as any. */
  macroF1: number;
  /** Standard deviations over the splits. */
  spread: { microF1: number; macroF1: number };
  /** The scores of always guessing the commonest labels. */
  baseline: { microF1: number; macroF1: number };
  splits: { microF1: number; macroF1: number }[];
  /** Whether any node has several labels. Scoring is then told how many each test node has. */
  multiLabel: boolean;
  /** The distinct labels. */
  labels: string[];
  /** The number of labelled nodes in the embedding. */
  labelled: number;
  /** Labelled ids that the embedding lacks, and that were left out. */
  missing: string[];
  /** For each trained node without a label, from a model fitted on all the labelled ones. */
  predictions: Prediction[];
}

const usualTrainShare = 0.5;

/** Many labelled nodes give steady scores, and make each split slow. */
const usualSplits = (labelled: number) => (labelled > 20_000 ? 3 : 10);

/** @internal */
export const classifyRules = {
  trainShare: share(`share of the labelled nodes to fit on (default: ${usualTrainShare})`),
  splits: integer(1, 1000, "random splits to average over (default: 10, or 3 above 20,000 labelled nodes)"),
  train: idList("ids to fit on, instead of random splits"),
  test: idList("ids to score, instead of random splits"),
  predict: withDefault(true, boolean("predict labels for the nodes that have none")),
  ...seedRules,
  ...controlRules,
} satisfies RulesFor<ClassifyOptions>;

/** The caller's own split, as nodes. Both lists are empty when the splits are random. */
function chosenSplit(index: IdIndex, table: LabelTable, options: ClassifyOptions) {
  if (!options.train && !options.test) return { train: new Uint32Array(), test: new Uint32Array() };
  if (options.trainShare !== undefined || options.splits !== undefined) {
    throw invalidOption(
      '"train" and "test" fix the split, so "trainShare" and "splits" cannot go with them.',
    );
  }
  const unused = new Set(table.nodes);
  const take = (ids: Iterable<NodeId>, name: string) =>
    Uint32Array.from(new Set(Array.from(ids, (id) => index.require(id))), (node) => {
      if (unused.delete(node)) return node;
      const fault = table.nodes.includes(node) ? 'is in "train" too' : "has no label";
      throw invalidOption(`Node ${show(index.at(node))} in "${name}" ${fault}.`);
    });
  const given = [options.train && take(options.train, "train"), options.test && take(options.test, "test")];
  const [train = Uint32Array.from(unused), test = Uint32Array.from(unused)] = given;
  if (train.length === 0) throw invalidOption("The split leaves no labelled node to fit on.");
  if (test.length === 0) throw invalidOption("The split leaves no labelled node to score.");
  return { train, test };
}

/** Each split's scores, and the baseline's. @internal */
export async function scoreSplits(embedding: Embedding, table: LabelTable, options: ClassifyOptions) {
  const scores = await runJob(
    options,
    "scoreLabels",
    {
      ...table.rows,
      ...chosenSplit(embedding.index, table, options),
      trainShare: options.trainShare ?? usualTrainShare,
      splits: options.splits ?? usualSplits(table.nodes.length),
      seed: seedOf(options),
    },
    { vectors: embedding.rows },
  );
  const column = (first: number) => [...scores.filter((_, at) => at % 4 === first)];
  return { micro: column(0), macro: column(1), baselineMicro: column(2), baselineMacro: column(3) };
}

async function predictLabels(
  { index, rows }: Embedding,
  table: LabelTable,
  options: Parsed<typeof classifyRules>,
): Promise<Prediction[]> {
  if (!options.predict || table.nodes.length === index.ids.length) return [];
  const found = await runJob(options, "predictLabels", table.rows, { vectors: rows });
  const predictions: Prediction[] = [];
  for (const [at, node] of found.nodes.entries()) {
    if (node !== found.nodes[at - 1]) predictions.push({ id: index.at(node), labels: [], probabilities: [] });
    predictions.at(-1)?.labels.push(table.names[found.labels[at] as number] as string);
    predictions.at(-1)?.probabilities.push(found.probabilities[at] as number);
  }
  return predictions;
}

/** Scores how well the vectors predict the labels, by one-vs-rest logistic regression. */
export async function classify(
  embedding: Embedding,
  labels: LabelsInput,
  options?: ClassifyOptions,
): Promise<Classification> {
  requireEmbedding(embedding, "classify");
  const parsed = parseOptions(options, classifyRules);
  const table = await labelTable(labels, embedding.index, parsed);
  const { micro, macro, baselineMicro, baselineMacro } = await scoreSplits(embedding, table, parsed);
  return {
    microF1: mean(micro),
    macroF1: mean(macro),
    spread: { microF1: spread(micro), macroF1: spread(macro) },
    baseline: { microF1: mean(baselineMicro), macroF1: mean(baselineMacro) },
    splits: micro.map((microF1, split) => ({ microF1, macroF1: macro[split] as number })),
    multiLabel: table.rows.labels.length > table.nodes.length,
    labels: table.names,
    labelled: table.nodes.length,
    missing: table.missing,
    predictions: await predictLabels(embedding, table, parsed),
  };
}
