// Opens graphs, labels and saved vectors. A failure changes nothing that the user had.
import { batch, signal } from "@preact/signals";
import {
  type Embedding,
  type GraphReport,
  type LabelOptions,
  loadEmbedding,
  Node2VecError,
  type ReaderOptions,
  readLabels,
} from "node2vec-wasm";
import { messageOf } from "../format.js";
import { type Dataset, glimpse, holdsVectors, lineOf, readDataset } from "../load/read.js";
import type { Sample } from "../load/samples.js";
import { dataset, labelling, result, view } from "./store.js";
import { type Control, Task } from "./task.js";
import { training } from "./training.js";

type Attempt =
  | { kind: "graph"; file: File; options: ReaderOptions }
  | { kind: "labels"; file: File; options: LabelOptions }
  | { kind: "vectors"; file: File; options: { encoding?: string } };

export type Fault = Attempt & { message: string; line?: number; text?: string; table?: GraphReport };

export const reading = new Task();
export const fault = signal<Fault>();
const latest = signal<Attempt>();

/** The options of a reading that is under way, so that a second correction adds to the first. */
export const pendingOptions = (file: File) =>
  reading.running.value && latest.value?.kind === "graph" && latest.value.file === file
    ? latest.value.options
    : undefined;

// Training goes on with the graph that the user had.
training.running.subscribe((running) => {
  if (running) fault.value = undefined;
});

async function faultOf(attempt: Attempt, error: unknown): Promise<Fault> {
  const line = error instanceof Node2VecError ? error.line : undefined;
  const [text, table] = await Promise.all([
    line ? lineOf(attempt.file, line, attempt.options.encoding) : undefined,
    attempt.kind === "vectors"
      ? undefined
      : glimpse({ ...attempt, options: attempt.options as ReaderOptions }),
  ]).catch(() => []);
  return { ...attempt, message: messageOf(error), line, text, table };
}

async function open<Value>(attempt: Attempt, read: (control: Control) => Promise<Value>) {
  latest.value = attempt;
  const outcome = await reading.run("reading", (control) =>
    read(control).then(
      (value) => ({ value, fault: undefined }),
      async (error) => ({ value: undefined, fault: await faultOf(attempt, error) }),
    ),
  );
  if (outcome) fault.value = outcome.fault;
  return outcome?.value;
}

/** Reopened vectors take a graph as their own if it has all their nodes, and no others. */
const fits = ({ graph }: Dataset, embedding: Embedding) =>
  graph.nodeCount === embedding.ids.length && graph.ids.every((id) => embedding.has(id));

export async function openGraph(file: File, options: ReaderOptions = {}): Promise<boolean> {
  const read = await open({ kind: "graph", file, options }, (control) =>
    readDataset({ file, options }, control),
  );
  if (!read) return false;
  training.cancel();
  batch(() => {
    const before = result.value;
    const isNew = file !== dataset.value?.file;
    dataset.value = read;
    view.value = "data";
    if (before && !before.recipe && fits(read, before.embedding)) {
      result.value = { ...before, dataset: read };
      if (isNew) view.value = "map";
    } else if (isNew) {
      result.value = undefined;
      labelling.value = undefined;
    }
  });
  return true;
}

export async function openLabels(file: File, options: LabelOptions = {}): Promise<void> {
  const labels = await open({ kind: "labels", file, options }, async (control) => {
    const ids = dataset.value?.graph.ids ?? result.value?.embedding.ids ?? [];
    const found = await readLabels(file, { ...options, ...control });
    if (ids.some((id) => found.has(id))) return found;
    const [own, theirs] = [ids[0], found.keys().next().value].map((id) => JSON.stringify(id));
    throw new Error(`These labels name none of the nodes: their ids look like ${theirs}, not ${own}.`);
  });
  if (labels) labelling.value = { file, labels };
}

export async function openVectors(file: File): Promise<boolean> {
  const embedding = await open({ kind: "vectors", file, options: {} }, (control) =>
    loadEmbedding(file, control),
  );
  if (!embedding) return false;
  training.cancel();
  batch(() => {
    if (dataset.value && !fits(dataset.value, embedding)) dataset.value = undefined;
    if (!embedding.ids.some((id) => labelling.value?.labels.has(id))) labelling.value = undefined;
    result.value = { embedding, fileName: file.name, dataset: dataset.value };
    view.value = "map";
  });
  return true;
}

/** Opens whatever was dropped. Labels are told by their name, and come last because they need nodes. */
export async function openFiles(files: File[]): Promise<void> {
  const hasNodes = files.length > 1 || dataset.value || result.value;
  const labels = hasNodes ? files.find(({ name }) => /(?<!un)labels?(?![a-z])/i.test(name)) : undefined;
  const others = files.filter((file) => file !== labels);
  const areVectors = await Promise.all(others.map((file) => holdsVectors(file).catch(() => false)));
  const [graph, ...extra] = others.filter((_, at) => !areVectors[at]);
  const vectors = others.find((_, at) => areVectors[at]);
  if (extra.length > 0) {
    reading.error.value =
      'Drop one graph at a time. A file of labels can come too, with "labels" in its name.';
    return;
  }
  if (graph && !(await openGraph(graph))) return;
  if (vectors && !(await openVectors(vectors))) return;
  if (labels) await openLabels(labels);
}

export const openText = (text: string) => openGraph(new File([text], "pasted.txt"));

export async function openSample(sample: Sample): Promise<void> {
  const { edges, labels } = sample.make();
  await openFiles(labels ? [edges, labels] : [edges]);
}
