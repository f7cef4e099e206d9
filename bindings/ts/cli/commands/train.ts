// The commands that make vectors.
import * as alignment from "../../embedding/align.js";
import type { Embedding, UpdateReport } from "../../embedding/embedding.js";
import { type Rule, show, withoutDefault } from "../../options.js";
import { embedRules } from "../../train/embed.js";
import * as extension from "../../train/extend.js";
import { featureRules } from "../../train/features.js";
import { extendRules } from "../../train/inherited.js";
import { methodRules, rulesRefusedBy, trainBy } from "../../train/methods.js";
import { trainingRules, walkRules } from "../../train/options.js";
import { lineRules } from "../../train/published.js";
import * as updating from "../../train/update.js";
import * as sequential from "../../train/word2vec.js";
import type { Command } from "../command.js";
import { featureFlags, featureReader } from "../features.js";
import { flagOf } from "../flags.js";
import { graphFlags, type Invocation, vectorFlags } from "../invocation.js";
import { vectorOutput, vectorOutputRules } from "../results.js";
import { readSequences, sequenceRules } from "../sequences.js";
import { counted, duration } from "../terminal.js";

function describeTraining(invocation: Invocation, { report }: Embedding): void {
  const { seconds = 0, threads = 1, options, untrained } = report;
  const seed = options?.seed;
  invocation.note(`Trained in ${duration(seconds)} on ${counted(threads, "thread")}, with --seed ${seed}.`);
  warnOfUntrained(invocation, untrained);
}

function warnOfUntrained(invocation: Invocation, untrained: string[]): void {
  if (untrained.length === 0) return;
  const nodes = counted(untrained.length, "node");
  invocation.warn(`${nodes} had nothing to learn from and got zeros, such as ${show(untrained[0])}.`);
}

const methodRule = methodRules.method;

/** For help: a rule of the published methods, whose default under --method embed is another. */
function withEmbedDefault(rule: Rule<number>, usual: number | string) {
  return {
    ...withoutDefault(rule),
    help: `${rule.help} (default: ${usual} for embed, else ${rule.fallback})`,
  };
}

export const embed: Command = {
  summary: "Give each node of a graph a vector",
  details: "GRAPH is an edge list or another graph file; inspect shows how it is read.",
  operands: ["GRAPH"],
  example: "edges.csv --output vectors.txt --directed",
  groups: {
    Output: vectorOutputRules,
    Method: { method: methodRule, oneWay: embedRules.oneWay, order: lineRules.order },
    Walks: {
      ...walkRules,
      walkLength: withEmbedDefault(walkRules.walkLength, "chosen from the graph"),
      numWalks: withEmbedDefault(walkRules.numWalks, embedRules.numWalks.fallback),
    },
    Training: {
      ...trainingRules,
      learningRate: withEmbedDefault(trainingRules.learningRate, embedRules.learningRate.fallback),
    },
    ...featureFlags,
    ...graphFlags,
  },
  async run(invocation) {
    const { method = methodRule.fallback } = invocation.given({ method: methodRule });
    invocation.forbid(rulesRefusedBy(method), `does not apply to --method ${method}`);
    const readFeatures = featureReader(invocation);
    const output = vectorOutput(invocation);
    const graph = await invocation.graph(invocation.operands[0]);
    output.check(graph.ids);
    const features = await readFeatures(graph);
    const embedding = await trainBy(graph, { ...invocation.options(methodRules), method, features });
    describeTraining(invocation, embedding);
    if (features)
      invocation.note(
        `The features have a weight of ${Number(embedding.report.options?.featureWeight).toFixed(2)}.`,
      );
    await output.write(embedding);
  },
};

export const word2vec: Command = {
  summary: "Give each id in a file of sequences a vector",
  details: "Each line of SEQUENCES is a click stream, a playlist, a sentence or a walk.",
  operands: ["SEQUENCES"],
  example: "playlists.txt --output songs.txt --window 5",
  groups: { Output: vectorOutputRules, Training: trainingRules, "Reading the sequences": sequenceRules },
  async run(invocation) {
    const output = vectorOutput(invocation);
    const { ids, count, sequences } = await invocation.read(
      invocation.operands[0],
      [sequenceRules, ""],
      readSequences,
    );
    invocation.note(`Read ${counted(count, "sequence")} of ${counted(ids.length, "distinct id")}.`);
    output.check(ids);
    const embedding = await sequential.word2vec(sequences, invocation.options(trainingRules));
    describeTraining(invocation, embedding);
    await output.write(embedding);
  },
};

export const extend: Command = {
  summary: "Add vectors for a graph's new nodes, and keep the old ones",
  details:
    "GRAPH is the whole graph, old edges too. If VECTORS is a safetensors file, the settings that it was " +
    "trained with replace the defaults below.",
  operands: ["VECTORS", "GRAPH"],
  example: "old.safetensors edges.csv --output new.safetensors",
  groups: { Output: vectorOutputRules, Training: extendRules, ...graphFlags, ...vectorFlags },
  async run(invocation) {
    const output = vectorOutput(invocation);
    const old = await invocation.embedding(invocation.operands[0]);
    const graph = await invocation.graph(invocation.operands[1], { directed: old.report.directed });
    output.check(old.ids);
    output.check(graph.ids);
    const embedding = await extension.extend(old, graph, invocation.options(extendRules));
    invocation.note(`Added ${counted(embedding.ids.length - old.ids.length, "node")}.`);
    warnOfUntrained(
      invocation,
      embedding.report.untrained.filter((id) => !old.has(id)),
    );
    await output.write(embedding);
  },
};

const whyRetrained = {
  "no-record": "VECTORS has no record of the old edges, which --updatable stores",
  "too-much-changed": "too much has changed since the last full training",
};

function describeUpdate(invocation: Invocation, { report }: Embedding): void {
  const { added, removed, changed, sinceTraining, retrained, unusedOptions } = report.update as UpdateReport;
  if (retrained) {
    invocation.note(`Added ${counted(added, "node")} and removed ${removed}.`);
    invocation.note(`Trained afresh and aligned, because ${whyRetrained[retrained]}.`);
  } else {
    invocation.note(`Added ${counted(added, "node")}, removed ${removed} and moved ${changed}.`);
    invocation.note(
      `About ${(100 * sinceTraining).toFixed(1)}% of the graph has changed since the last full training.`,
    );
  }
  if (unusedOptions)
    invocation.warn(`Nothing in this update needed ${unusedOptions.map(flagOf).join(", ")}.`);
}

export const update: Command = {
  summary: "Bring vectors up to date with a graph that has changed",
  details:
    "GRAPH is the whole graph as it is now. If VECTORS was written with --updatable, only the nodes that changed " +
    "move. Otherwise, or when too much has changed, all are trained afresh and aligned. A safetensors file " +
    "holds the settings that replace the defaults below.",
  operands: ["VECTORS", "GRAPH"],
  example: "old.safetensors edges.csv -o new.safetensors --updatable",
  groups: {
    Output: vectorOutputRules,
    Training: extendRules,
    ...featureFlags,
    ...graphFlags,
    ...vectorFlags,
  },
  async run(invocation) {
    const readFeatures = featureReader(invocation);
    const output = vectorOutput(invocation);
    const old = await invocation.embedding(invocation.operands[0]);
    const graph = await invocation.graph(invocation.operands[1], { directed: old.report.directed });
    output.check(graph.ids);
    const features = await readFeatures(graph);
    const embedding = await updating.update(old, graph, {
      ...invocation.options({ ...extendRules, ...featureRules }),
      features,
    });
    describeUpdate(invocation, embedding);
    warnOfUntrained(invocation, embedding.report.untrained);
    await output.write(embedding);
  },
};

export const align: Command = {
  summary: "Rotate vectors to match those of another run",
  details: "The rotation is fitted on the ids that both files have. No similarity within VECTORS changes.",
  operands: ["VECTORS", "REFERENCE"],
  example: "june.txt may.txt --output june-aligned.txt",
  groups: { Output: vectorOutputRules, ...vectorFlags },
  async run(invocation) {
    const output = vectorOutput(invocation);
    const given = await invocation.embedding(invocation.operands[0]);
    const reference = await invocation.embedding(invocation.operands[1]);
    output.check(given.ids);
    const aligned = await alignment.align(given, reference, invocation.control);
    const { shared = 0, similarity = 0 } = aligned.report.alignment ?? {};
    invocation.note(
      `Aligned on ${counted(shared, "node")}, whose mean cosine is now ${similarity.toFixed(3)}.`,
    );
    await output.write(aligned);
  },
};
