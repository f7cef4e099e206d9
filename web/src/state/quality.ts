// Scores the vectors, and searches for better p and q.
import { computed, signal } from "@preact/signals";
import { classify, evaluateLinks, type TuneResult, tune } from "node2vec-wasm";
import { featureOptions } from "../load/table.js";
import { attributes } from "./attributes.js";
import { layout } from "./layout.js";
import { type Recipe, recipe } from "./settings.js";
import { choice, dataset, embedding, featuresOf, mappedGraph, result, table } from "./store.js";
import { Derived } from "./task.js";

/** Every score uses the same split, so that two scores differ only by what the user changed. */
const splitSeed = 1;

/** Scoring starts by itself up to these sizes, once the map has settled. */
const mostNodesUnasked = 20_000;
const mostSecondsUnasked = 5;

/** A column that the vectors learnt from would only score itself. */
export const labelChoices = computed(() => {
  const features = result.value && featuresOf(result.value);
  return attributes.value.filter(({ use, name }) => use === "categories" && !features?.includes(name));
});
const scoreBy = choice("scoreBy");
export const labelChoice = computed(
  () => labelChoices.value.find(({ key }) => key === scoreBy.value) ?? labelChoices.value[0],
);

const isDue = () => layout.value !== undefined && (embedding.value?.ids.length ?? 0) <= mostNodesUnasked;

export const labelScore = new Derived(
  "scoring",
  () => {
    const [vectors, choice] = [embedding.value, labelChoice.value];
    if (!vectors || !choice) return undefined;
    return (control) =>
      classify(vectors, choice.nodes.labels(choice.name), { predict: false, seed: splitSeed, ...control });
  },
  isDue,
);

/** Hiding edges takes a run of its own, so this scores the settings that made the vectors. */
export const linkScore = new Derived(
  "scoring",
  () => {
    const [graph, used] = [mappedGraph.value, result.value?.recipe];
    if (!graph || !used) return undefined;
    const features = featureOptions(graph, result.value?.table, used.features);
    return (control) =>
      evaluateLinks(graph, {
        ...used.options,
        ...features,
        method: used.method,
        seed: splitSeed,
        ...control,
      });
  },
  () => isDue() && (embedding.value?.report.seconds ?? 0) < mostSecondsUnasked,
);

export const grid = [0.25, 1, 4];
export const runsPerPair = 2;

/** As text, so that a change of p or q alone is no change. */
const otherSettings = computed(() => {
  const { p: _p, q: _q, ...options } = recipe.value.options;
  return JSON.stringify({ ...recipe.value, options });
});

/** The labels that score the pairs, unless the runs would learn from them. */
export const tuningLabels = computed(() =>
  recipe.value.features?.includes(labelChoice.value?.name ?? "") ? undefined : labelChoice.value,
);

const tried = signal<{ job: unknown; results: TuneResult[] }>();

export const tuning = new Derived(
  "tuning",
  () => {
    const [graph, column] = [dataset.value?.graph, tuningLabels.value];
    const { method, options, features } = JSON.parse(otherSettings.value) as Recipe;
    if (!graph) return undefined;
    const settings = { ...options, ...featureOptions(graph, table.value, features) };
    return (control) => {
      const job = tuning.job.peek();
      tried.value = { job, results: [] };
      const onResult = (trial: TuneResult) => {
        tried.value = { job, results: [...(tried.value?.results ?? []), trial] };
      };
      const grids = { p: grid, q: grid, runs: runsPerPair, labels: column?.nodes.labels(column.name) };
      return tune(graph, {
        seed: splitSeed,
        method,
        ...settings,
        ...grids,
        onResult,
        ...control,
      });
    };
  },
  () => false,
);

/** The pairs that have been scored so far, with the graph, labels and settings as they are now. */
export const trials = computed(() =>
  tried.value?.job === tuning.job.value ? (tried.value?.results ?? []) : [],
);
