// The commands that make vectors.
import type { Embedding } from "../../embedding/embedding.js";
import { omit, show } from "../../options.js";
import * as extension from "../../train/extend.js";
import { methodRules, methods, trainBy } from "../../train/methods.js";
import { trainingRules, walkRules } from "../../train/options.js";
import * as sequential from "../../train/word2vec.js";
import type { Command } from "../command.js";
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

const { method: methodRule, oneWay, order } = methodRules;

export const embed: Command = {
  summary: "Give each node of a graph a vector",
  details:
    "GRAPH is an edge list or another graph file; inspect shows how it is read. The method auto has its own defaults for --num-walks, --walk-length and --learning-rate; those below are node2vec's.",
  operands: ["GRAPH"],
  example: "edges.csv --output vectors.txt --directed",
  groups: {
    Output: vectorOutputRules,
    Method: { method: methodRule, oneWay, order },
    Walks: walkRules,
    Training: trainingRules,
    ...graphFlags,
  },
  async run(invocation) {
    const { method = methodRule.fallback } = invocation.given({ method: methodRule });
    const taken = ["method", ...Object.keys(methods[method].rules)] as (keyof typeof methodRules)[];
    invocation.forbid(omit(methodRules, taken), `does not apply to --method ${method}`);
    const output = vectorOutput(invocation);
    const graph = await invocation.graph(invocation.operands[0]);
    output.check(graph.ids);
    const embedding = await trainBy(graph, { ...invocation.options(methodRules), method });
    describeTraining(invocation, embedding);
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
  groups: { Output: vectorOutputRules, Training: extension.extendRules, ...graphFlags, ...vectorFlags },
  async run(invocation) {
    const output = vectorOutput(invocation);
    const old = await invocation.embedding(invocation.operands[0]);
    const graph = await invocation.graph(invocation.operands[1]);
    output.check(old.ids);
    output.check(graph.ids);
    const embedding = await extension.extend(old, graph, invocation.options(extension.extendRules));
    invocation.note(`Added ${counted(embedding.ids.length - old.ids.length, "node")}.`);
    warnOfUntrained(
      invocation,
      embedding.report.untrained.filter((id) => !old.has(id)),
    );
    await output.write(embedding);
  },
};
