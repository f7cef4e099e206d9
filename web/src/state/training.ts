import { computed, signal } from "@preact/signals";
import { deepwalk, embed, line, node2vec, prone, update } from "node2vec-wasm";
import { featureOptions } from "../load/table.js";
import { keepClusters } from "./clusters.js";
import { withColorsKept } from "./colors.js";
import { keepMap } from "./layout.js";
import { recipe } from "./settings.js";
import { change, dataset, featuresOf, type Result, result, seedOf, table, view } from "./store.js";
import { Task } from "./task.js";

const trainers = { embed, node2vec, prone, deepwalk, line };

/** The loss curve gets a point for each such share of the run. */
const lossInterval = 0.004;

export const training = new Task(() => [dataset.value, recipe.value]);
/** Of the run that is under way. */
export const losses = signal<NonNullable<Result["losses"]>>([]);
export const nodesPerSecond = signal(0);

dataset.subscribe(() => training.cancel());

/** What has changed since the vectors on show were made, if anything. */
export const outdated = computed(() => {
  const made = result.value;
  if (!made || !dataset.value) return undefined;
  if (made.dataset !== dataset.value) return "graph";
  if (made.recipe?.features && made.table !== table.value) return "settings";
  return made.recipe && JSON.stringify(made.recipe) !== JSON.stringify(recipe.value) ? "settings" : undefined;
});

export async function train(): Promise<void> {
  const [data, used] = [dataset.value, recipe.value];
  if (!data) return;
  const described = used.features && table.value;
  losses.value = [];
  nodesPerSecond.value = 0;
  await training.run(
    "preparing",
    ({ signal, onProgress }) =>
      trainers[used.method](data.graph, {
        ...used.options,
        ...featureOptions(data.graph, described, used.features),
        signal,
        onProgress(progress) {
          onProgress(progress);
          const { phase, fraction, loss, secondsLeft } = progress;
          if (phase !== "training") return;
          if (secondsLeft) nodesPerSecond.value = (data.graph.nodeCount * (1 - fraction)) / secondsLeft;
          const [last = -1] = losses.value.at(-1) ?? [];
          if (loss && fraction - last > lossInterval) losses.value = [...losses.value, [fraction, loss]];
        },
      }),
    (embedding) => {
      const made = { embedding, fileName: data.file.name, dataset: data, recipe: used, losses: losses.value };
      change("training", { result: { ...made, table: described, origin: "trained" } });
      view.value = "map";
    },
  );
}

/** Brings the vectors on show up to the graph that is open, and moves only what has changed. */
export async function updateVectors(): Promise<void> {
  const [data, made] = [dataset.value, result.value];
  if (!data || !made) return;
  const earlier = made.embedding;
  const features = featuresOf(made);
  // Vectors that were reopened came without the table of their features.
  const described = features && (made.table ?? table.value);
  losses.value = [];
  nodesPerSecond.value = 0;
  await training.run(
    "updating",
    async (control) => {
      if (features && !described && data.graph.attributes.columns.length === 0) {
        throw new Error(
          `These vectors learnt from ${features.join(" and ")}. Add that table of nodes to update them.`,
        );
      }
      return update(earlier, data.graph, {
        ...featureOptions(data.graph, described, features),
        seed: seedOf(earlier),
        threads: recipe.value.options.threads,
        ...control,
      });
    },
    (embedding) => {
      keepMap(earlier, embedding);
      keepClusters(earlier, embedding);
      const sources = { fileName: data.file.name, dataset: data, table: described, recipe: made.recipe };
      change("updating the vectors", {
        result: { ...sources, embedding, earlier, origin: "updated" },
        choices: withColorsKept(),
      });
      view.value = "map";
    },
  );
}
