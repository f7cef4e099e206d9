// Where each node lies on the map, and its cluster. Both follow the embedding.
import { effect, signal, untracked } from "@preact/signals";
import { type Clustering, cluster, type Embedding, project } from "node2vec-wasm";
import { embedding } from "./store.js";
import { Task } from "./task.js";

export type Projection = "tsne" | "pca";

export const projection = signal<Projection>("tsne");
export const projecting = new Task();
/** x and y for each row, as far as the projection has come. */
export const coordinates = signal<Float32Array>();

export const clustering = new Task();
export const clusters = signal<Clustering>();
/** As typed. Empty lets the package choose. */
export const clusterCount = signal("");

const finished = new WeakMap<Embedding, Partial<Record<Projection, Float32Array>>>();

/** The run's own seed, so that a run that is repeated gives the same map. */
export const seedOf = (vectors: Embedding) => Number(vectors.report.options?.seed ?? 1);

async function layOut(vectors: Embedding, method: Projection): Promise<void> {
  const known = finished.get(vectors) ?? {};
  finished.set(vectors, known);
  await projecting.run("projecting", async (control) => {
    const show = (layout: Float32Array) => {
      if (!control.signal.aborted) coordinates.value = layout;
    };
    const options = { normalize: true, seed: seedOf(vectors), ...control };
    // PCA takes a moment, and gives something to look at while t-SNE finds each node's neighbours.
    known.pca ??= await project(vectors, { ...options, method: "pca" });
    if (!coordinates.peek()) show(known.pca);
    known[method] ??= await project(vectors, { ...options, method, onLayout: show });
    show(known[method]);
  });
}

effect(() => {
  if (!embedding.value) return;
  return () => {
    coordinates.value = undefined;
    clusterCount.value = "";
  };
});

effect(() => {
  const [vectors, method] = [embedding.value, projection.value];
  if (vectors) untracked(() => layOut(vectors, method));
  return () => projecting.cancel();
});

clustering.follow(clusters, "clustering", () => {
  const vectors = embedding.value;
  const count = clusterCount.value ? Number(clusterCount.value) : undefined;
  return vectors && ((control) => cluster(vectors, { clusters: count, seed: seedOf(vectors), ...control }));
});
