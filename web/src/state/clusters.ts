// The clusters of the vectors on show, each named after its most central members.
import { computed } from "@preact/signals";
import { cluster, type Embedding } from "node2vec-wasm";
import { eachInTurns } from "../timing.js";
import { nameOf } from "./attributes.js";
import { countEdges } from "./degrees.js";
import { seedOf } from "./layout.js";
import { choice, embedding, mappedGraph, rows } from "./store.js";
import { Derived } from "./task.js";

export interface Clusters {
  /** Each row's cluster: 0 is the largest, and −1 an untrained node. */
  assignments: Int32Array;
  /** For each cluster, the rows of its most central members. */
  leaders: number[][];
}

const leadersNamed = 2;

export const clusterCount = choice("clusterCount");

/** The latest clusters stay with their vectors, as layouts do. `count` is as it was typed. */
export const knownClusters = new WeakMap<Embedding, { count: string; assignments: Int32Array }>();

/** Each row's cosine with the mean direction of its cluster, times a factor for the cluster. */
async function closeness(vectors: Embedding, assignments: Int32Array, signal: AbortSignal) {
  const { ids, dimensions } = vectors;
  const sums = new Map<number | undefined, Float32Array>();
  const scores = new Float32Array(ids.length);
  const visitDirections = (visit: (direction: Float32Array, sum: Float32Array, row: number) => void) =>
    eachInTurns(ids, signal, (id, row) => {
      const vector = vectors.vector(id);
      const length = Math.hypot(...vector) || 1;
      const sum = sums.get(assignments[row]) ?? new Float32Array(dimensions);
      sums.set(assignments[row], sum);
      const direction = vector.map((value) => value / length);
      visit(direction, sum, row);
    });
  await visitDirections((direction, sum) => sum.set(sum.map((total, at) => total + (direction[at] ?? 0))));
  await visitDirections((direction, sum, row) => {
    scores[row] = direction.reduce((total, value, at) => total + value * (sum[at] ?? 0), 0);
  });
  return scores;
}

function leadersBy(centrality: Float32Array | Uint32Array, assignments: Int32Array): number[][] {
  const leaders: number[][] = [];
  const lead = (a: number, b: number) => (centrality[b] ?? 0) - (centrality[a] ?? 0);
  for (const [row, at] of assignments.entries()) {
    if (at >= 0) leaders[at] = [...(leaders[at] ?? []), row].sort(lead).slice(0, leadersNamed);
  }
  return leaders;
}

export const clusters = new Derived<Clusters>("clustering", () => {
  const [vectors, graph, rowOf, count] = [embedding.value, mappedGraph.value, rows.value, clusterCount.value];
  if (!vectors) return undefined;
  return async (control) => {
    const known = knownClusters.get(vectors);
    const options = { graph, clusters: count ? Number(count) : undefined, seed: seedOf(vectors), ...control };
    const { assignments } = known?.count === count ? known : await cluster(vectors, options);
    knownClusters.set(vectors, { count, assignments });
    // With a graph, the central members are those with the most edges inside the cluster.
    const centrality = graph
      ? await countEdges(
          graph,
          rowOf,
          control.signal,
          (row, other) => assignments[row] === assignments[other],
        )
      : await closeness(vectors, assignments, control.signal);
    return { assignments, leaders: leadersBy(centrality, assignments) };
  };
});

/** Numbered from 1, as in the saved table. */
export const clusterNames = computed(() => {
  const ids = embedding.value?.ids ?? [];
  const named = (leaders: number[]) => leaders.map((row) => nameOf(ids[row] ?? "")).join(", ");
  return clusters.value?.leaders.map((leaders, at) => `${at + 1}: ${named(leaders)}`) ?? [];
});
