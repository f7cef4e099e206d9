import { abortable } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { invalidInput, Node2VecError } from "../errors.js";
import { IdIndex, isList, type NodeId } from "../ids.js";
import { yielder } from "../io/yielding.js";
import { parseOptions, show } from "../options.js";
import { isAsyncIterable } from "../values.js";
import { runTraining, separate } from "./job.js";
import { type TrainingOptions, trainingRules } from "./options.js";

/** Click streams, playlists, sentences: each a list of ids. */
export type SequenceInput = Iterable<Iterable<NodeId>> | AsyncIterable<Iterable<NodeId>>;

/** A gigabyte of node numbers, which the engine must hold beside the model. */
const mostItems = 250_000_000;
/** Looking at the clock for every id would cost more than numbering it. */
const itemsPerTurn = 4096;

/** Gives each id a vector, by training on the caller's own sequences. They are read once. */
export async function word2vec(sequences: SequenceInput, options?: TrainingOptions): Promise<Embedding> {
  const parsed = parseOptions(options, trainingRules);
  const { ids, nodes, offsets } = await abortable(encode(sequences, parsed.signal), parsed.signal);
  const { control, settings } = separate(parsed);
  return runTraining(new IdIndex(ids), {
    method: "word2vec",
    job: "trainSequences",
    control,
    settings,
    args: { ...settings, nodes, offsets, nodeCount: ids.length },
    transfer: [nodes.buffer, offsets.buffer],
  });
}

/** Numbers the ids in order of first appearance, pausing now and then so that a page stays responsive. */
async function encode(sequences: SequenceInput, signal: AbortSignal | undefined) {
  if (!isList(sequences) && !isAsyncIterable(sequences)) {
    throw invalidInput(
      `word2vec takes a list of sequences, such as [["a", "b"], ["b", "c"]], not ${show(sequences)}.`,
    );
  }
  const yieldIfDue = yielder(signal);
  const indices = new Map<string, number>();
  const offsets = [0];
  let nodes = new Uint32Array(1024);
  let size = 0;
  for await (const sequence of sequences) {
    if (!isList(sequence)) {
      throw invalidInput(
        `Sequence ${offsets.length} is ${show(sequence)}, not a list of ids. Split text into words first.`,
      );
    }
    for (const item of sequence) {
      if (typeof item !== "string" && !Number.isFinite(item)) {
        throw invalidInput(`Sequence ${offsets.length} holds ${show(item)}, which is not an id.`);
      }
      if (size === mostItems)
        throw new Node2VecError("TOO_LARGE", `The sequences hold over ${mostItems} ids.`);
      if (size === nodes.length) {
        const full = nodes;
        nodes = new Uint32Array(2 * size);
        nodes.set(full);
      }
      const id = String(item);
      let index = indices.get(id);
      if (index === undefined) {
        index = indices.size;
        indices.set(id, index);
      }
      nodes[size++] = index;
      if (size % itemsPerTurn === 0) await yieldIfDue();
    }
    offsets.push(size);
  }
  if (size === 0) throw invalidInput("The sequences hold no ids.");
  return { ids: [...indices.keys()], nodes: nodes.subarray(0, size), offsets: Uint32Array.from(offsets) };
}
