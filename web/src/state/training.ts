import { batch, computed, signal } from "@preact/signals";
import { deepwalk, line, node2vec, type Progress } from "node2vec-wasm";
import { recipe } from "./settings.js";
import { dataset, result, view } from "./store.js";
import { Task } from "./task.js";

const trainers = { node2vec, deepwalk, line };

export const training = new Task();
/** The loss of the latest run, against the share of it that was done. */
export const losses = signal<[fraction: number, loss: number][]>([]);
export const nodesPerSecond = signal(0);

/** Whether Train would now do something other than what gave the vectors on show. */
export const outdated = computed(() => {
  const made = result.value;
  if (!made?.recipe) return false;
  return made.dataset !== dataset.value || JSON.stringify(made.recipe) !== JSON.stringify(recipe.value);
});

export async function train(): Promise<void> {
  const data = dataset.value;
  const used = recipe.value;
  if (!data) return;
  const before = losses.value;
  losses.value = [];
  nodesPerSecond.value = 0;
  const follow = ({ phase, fraction, loss, secondsLeft }: Progress) => {
    if (phase !== "training") return;
    if (secondsLeft) nodesPerSecond.value = (data.graph.nodeCount * (1 - fraction)) / secondsLeft;
    const [last = -1] = losses.value.at(-1) ?? [];
    if (loss && fraction - last > 0.004) losses.value = [...losses.value, [fraction, loss]];
  };
  const embedding = await training.run("preparing", ({ signal, onProgress }) =>
    trainers[used.method](data.graph, {
      ...used.options,
      signal,
      onProgress(progress) {
        onProgress(progress);
        follow(progress);
      },
    }),
  );
  batch(() => {
    if (!embedding) {
      losses.value = before;
      return;
    }
    result.value = { embedding, fileName: data.file.name, dataset: data, recipe: used };
    view.value = "map";
  });
}
