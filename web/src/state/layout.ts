// Where each node lies on the map.
import { computed, signal } from "@preact/signals";
import { type Embedding, project } from "node2vec-wasm";
import type { Projection } from "./choices.js";
import { choice, embedding, seedOf } from "./store.js";
import { Derived } from "./task.js";

export type Layouts = Partial<Record<Projection, Float32Array>>;

export const projection = choice("projection");

/** Finished layouts stay with their vectors, so that undoing and reopening give the same map at once. */
const finished = new WeakMap<Embedding, Layouts>();
const passing = signal<{ vectors: Embedding; xy: Float32Array }>();

export function layoutsOf(vectors: Embedding): Layouts {
  const known = finished.get(vectors) ?? {};
  finished.set(vectors, known);
  return known;
}

/** For updated vectors, the map of those that they replace. */
const earlierMaps = new WeakMap<Embedding, { ids: readonly string[]; coordinates: Float32Array }>();
/** Enough to settle what has changed. More would only spread the map out. */
const iterationsInPlace = 100;

/** Lets the map of `after` start from that of `before`. */
export function keepMap(before: Embedding, after: Embedding): void {
  const coordinates = layoutsOf(before).tsne;
  const start = coordinates ? { ids: before.ids, coordinates } : earlierMaps.get(before);
  if (start?.ids.some((id) => after.has(id))) earlierMaps.set(after, start);
}

/** x and y for each row, once the projection has settled. Only this may be saved. */
export const layout = new Derived("projecting", () => {
  const [vectors, method] = [embedding.value, projection.value];
  if (!vectors) return undefined;
  return async (control) => {
    const known = layoutsOf(vectors);
    if (known[method]) return known[method];
    const show = (xy: Float32Array) => {
      if (!control.signal.aborted) passing.value = { vectors, xy };
    };
    const options = { normalize: true, seed: seedOf(vectors), ...control };
    const start = method === "tsne" ? earlierMaps.get(vectors) : undefined;
    if (start) {
      known.tsne = await project(vectors, {
        ...options,
        method,
        start,
        iterations: iterationsInPlace,
        onLayout: show,
      });
      return known.tsne;
    }
    if (known.tsne) show(known.tsne);
    // PCA takes a moment, and gives something to look at while t-SNE finds each node's neighbours.
    known.pca ??= await project(vectors, { ...options, method: "pca" });
    show(known.pca);
    known[method] ??= await project(vectors, { ...options, method: "tsne", onLayout: show });
    return known[method];
  };
});

/** What the map draws: the layout, as far as it has come. */
export const coordinates = computed(
  () => layout.value ?? (passing.value?.vectors === embedding.value ? passing.value?.xy : undefined),
);
