// Scores the vectors, and searches for better p and q.
import { computed, effect, signal } from "@preact/signals";
import {
  type Classification,
  classify,
  evaluateLinks,
  type LinkEvaluation,
  type TuneResult,
  type Tuning,
  tune,
} from "node2vec-wasm";
import { projecting, seedOf } from "./layout.js";
import { recipe } from "./settings.js";
import { dataset, labelling, type Result, result } from "./store.js";
import { type Control, Task } from "./task.js";

export const scoring = new Task();
export const score = signal<Classification | LinkEvaluation>();

function scorer({ embedding, dataset, recipe }: Result) {
  const labels = labelling.value?.labels;
  const seed = seedOf(embedding);
  if (labels) return (control: Control) => classify(embedding, labels, { predict: false, seed, ...control });
  // evaluateLinks trains on walks, so it cannot speak for LINE.
  if (!dataset || !recipe || recipe.method === "line") return undefined;
  const objective = recipe.method === "deepwalk" ? "hierarchical-softmax" : undefined;
  return (control: Control) =>
    evaluateLinks(dataset.graph, { ...recipe.options, objective, seed, ...control });
}

export const scoreWork = computed(() => result.value && scorer(result.value));

export function measure(): void {
  const work = scoreWork.value;
  if (work) scoring.runInto<Classification | LinkEvaluation>(score, "scoring", work);
}

// Scoring starts by itself where it is quick, and leaves the processor to the map until that has settled.
effect(() => {
  const made = result.value;
  if (!made || !scoreWork.value) return;
  let due = labelling.value ? made.embedding.ids.length <= 20_000 : (made.embedding.report.seconds ?? 0) < 5;
  const stopWaiting = projecting.running.subscribe((running) =>
    queueMicrotask(() => {
      if (!due || running || projecting.running.value) return;
      due = false;
      measure();
    }),
  );
  return () => {
    due = false;
    stopWaiting();
    scoring.cancel();
    score.value = undefined;
  };
});

export const grid = [0.25, 1, 4];
export const runsPerPair = 2;
export const tuning = new Task();
export const trials = signal<TuneResult[]>([]);
export const verdict = signal<Tuning>();

export function comparePairs(): void {
  const graph = dataset.value?.graph;
  if (!graph) return;
  trials.value = [];
  verdict.value = undefined;
  const options = {
    ...recipe.value.options,
    p: grid,
    q: grid,
    runs: runsPerPair,
    labels: labelling.value?.labels,
  };
  const onResult = (trial: TuneResult) => {
    trials.value = [...trials.value, trial];
  };
  tuning.runInto(verdict, "tuning", (control) => tune(graph, { ...options, onResult, ...control }));
}

const scoredBy = computed(() => [dataset.value, labelling.value]);
scoredBy.subscribe(() => {
  tuning.cancel();
  trials.value = [];
  verdict.value = undefined;
});
