// What the user has so far. The other files of this folder change it, or follow it.
import { computed, signal } from "@preact/signals";
import type { Embedding, Labels } from "node2vec-wasm";
import type { Dataset } from "../load/read.js";
import type { Recipe } from "./settings.js";

export interface Result {
  embedding: Embedding;
  /** What the files that are saved from it are named after. */
  fileName: string;
  /** The graph as it was read for these vectors. Reopened vectors may have none. */
  dataset?: Dataset;
  /** Undefined for reopened vectors. */
  recipe?: Recipe;
}

export const dataset = signal<Dataset>();
export const labelling = signal<{ file: File; labels: Labels }>();
export const result = signal<Result>();
export const view = signal<"data" | "map">("data");

export const embedding = computed(() => result.value?.embedding);

/** Each id's row in the embedding, which is also its point on the map. */
export const rows = computed(() => {
  const found = new Map<string, number>();
  for (const [row, id] of embedding.value?.ids.entries() ?? []) found.set(id, row);
  return found;
});

export const nameOf = (id: string) => result.value?.dataset?.names?.get(id) ?? id;
