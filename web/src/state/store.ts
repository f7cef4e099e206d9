// The piece of work, as one value that is replaced whole and can be taken back. The other files of this
// folder change it, or derive from it.
import { computed, signal } from "@preact/signals";
import type { Embedding } from "node2vec-wasm";
import type { Dataset } from "../load/graph.js";
import type { Table } from "../load/table.js";
import { type Choices, noChoices } from "./choices.js";
import type { Recipe } from "./settings.js";

/** Vectors, with what made them. */
export interface Result {
  embedding: Embedding;
  origin: "trained" | "updated" | "reopened";
  /** The file that they came from. The files that are saved from them are named after it. */
  fileName: string;
  /** The graph as it was read for these vectors. Reopened vectors may have none. */
  dataset?: Dataset;
  /** The settings that were given. Reopened vectors have none. */
  recipe?: Recipe;
  /** The table that the features came from, if any did. */
  table?: Table;
  /** For updated vectors, those that they were updated from. */
  earlier?: Embedding;
  /** The loss against the share of the run that was done. */
  losses?: [fraction: number, loss: number][];
}

export interface Work {
  dataset?: Dataset;
  table?: Table;
  result?: Result;
  choices: Choices;
}

interface Step {
  /** What was done, to follow "Undo". */
  action: string;
  work: Work;
}

/** The history is cut to this many steps, and to this many bytes of files and vectors. One step always stays. */
const mostSteps = 20;
const mostBytes = 500e6;

const state = signal({ work: { choices: noChoices } as Work, past: [] as Step[], future: [] as Step[] });

export const work = computed(() => state.value.work);
export const dataset = computed(() => work.value.dataset);
export const table = computed(() => work.value.table);
export const result = computed(() => work.value.result);
export const embedding = computed(() => result.value?.embedding);
/** The graph of the vectors on show. `dataset` may have moved on. */
export const mappedGraph = computed(() => result.value?.dataset?.graph);
export const view = signal<"data" | "map">("data");

/** The columns that the vectors learnt from, if any. Vectors that were reopened know this too. */
export function featuresOf({ embedding }: Result): string[] | undefined {
  const names = embedding.report.options?.features;
  return Array.isArray(names) ? names : undefined;
}

/** The run's own seed, so that a run that is repeated gives the same map. */
export const seedOf = (vectors: Embedding) => Number(vectors.report.options?.seed ?? 1);

/** The nodes on the map, or those of the graph until there is one. */
export const nodeIds = computed(() => embedding.value?.ids ?? dataset.value?.graph.ids ?? []);

/** Each id's place in `nodeIds`, which is its row in the embedding and its point on the map. */
export const rows = computed(() => {
  const found = new Map<string, number>();
  for (const [row, id] of nodeIds.value.entries()) found.set(id, row);
  return found;
});

/** One of the work's choices, as a signal that changes only with it. */
export const choice = <Name extends keyof Choices>(name: Name) => computed(() => work.value.choices[name]);

/** Changes how the work is shown. This is no step of the history. */
export function setChoices(changes: Partial<Choices>): void {
  state.value = { ...state.value, work: { ...work.value, choices: { ...work.value.choices, ...changes } } };
}

function trimmed(steps: Step[]): Step[] {
  const held = new Set<{ size: number } | Float32Array | undefined>();
  const sizeOf = (part?: { size: number } | Float32Array) =>
    part instanceof Float32Array ? part.byteLength : (part?.size ?? 0);
  return steps.slice(0, mostSteps).filter(({ work }, age) => {
    held.add(work.dataset?.file).add(work.result?.embedding.vectors).add(work.result?.earlier?.vectors);
    return age === 0 || [...held].reduce((bytes, part) => bytes + sizeOf(part), 0) <= mostBytes;
  });
}

/** Replaces parts of the work, in a step that can be undone. With `joins`, it is part of the step before. */
export function change(action: string, changes: Partial<Work>, joins = false): void {
  const { work, past } = state.value;
  const isEmpty = !work.dataset && !work.result;
  state.value = {
    work: { ...work, ...changes },
    past: isEmpty || joins ? past : trimmed([{ action, work }, ...past]),
    future: [],
  };
}

export const undoable = computed(() => state.value.past[0]?.action);
export const redoable = computed(() => state.value.future[0]?.action);

function travel(from: "past" | "future", to: "past" | "future"): void {
  const [step, ...rest] = state.value[from];
  if (!step) return;
  const back = [{ action: step.action, work: work.value }, ...state.value[to]];
  const shown = embedding.value;
  state.value = { ...state.value, work: step.work, [from]: rest, [to]: back };
  if (embedding.value !== shown) view.value = embedding.value ? "map" : "data";
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
