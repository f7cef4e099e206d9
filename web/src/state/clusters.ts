// The clusters of the vectors on show, each named after its most central members.
import { computed } from "@preact/signals";
import { cluster, type Embedding, type Graph } from "node2vec-wasm";
import { eachInTurns } from "../timing.js";
import { nameOf } from "./attributes.js";
import { countEdges } from "./degrees.js";
import { renumbered } from "./numbering.js";
import { choice, embedding, mappedGraph, rows, seedOf } from "./store.js";
import { type Control, Derived } from "./task.js";

export interface Clusters {
  /** Each row's cluster, or −1 for an untrained node. 0 is the largest, until an update keeps earlier numbers. */
  assignments: Int32Array;
  /** For each cluster, the rows of its most central members. */
  leaders: Map<number, number[]>;
}

const leadersNamed = 2;

export const clusterCount = choice("clusterCount");

interface Found {
  /** The number of clusters that was asked for, as it was typed. */
  count: string;
  assignments: Int32Array;
}

/** The latest clusters stay with their vectors, as layouts do. */
export const knownClusters = new WeakMap<Embedding, Found>();
/** For updated vectors, the clusters of those that they replace. */
const earlierClusters = new WeakMap<Embedding, Found & { ids: readonly string[] }>();

/** Lets the clusters of `after` keep the numbers that they had with `before`. */
export function keepClusters(before: Embedding, after: Embedding): void {
  const known = knownClusters.get(before);
  const earlier = known ? { ...known, ids: before.ids } : earlierClusters.get(before);
  if (earlier) earlierClusters.set(after, earlier);
}

async function findClusters(vectors: Embedding, graph: Graph | undefined, count: string, control: Control) {
  const options = { graph, clusters: count ? Number(count) : undefined, seed: seedOf(vectors), ...control };
  const found = await cluster(vectors, options);
  const earlier = earlierClusters.get(vectors);
  if (earlier?.count !== count) return found.assignments;
  const clusterOf = new Map(earlier.ids.map((id, row) => [id, earlier.assignments[row]]));
  return renumbered(found.assignments, found.count, (row) => clusterOf.get(vectors.ids[row] ?? "") ?? -1);
}

/** Each row's cosine with the mean direction of its cluster, times a factor that is the same for all its members. */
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

function leadersBy(centrality: Float32Array | Uint32Array, assignments: Int32Array): Clusters["leaders"] {
  const leaders = new Map<number, number[]>();
  const lead = (a: number, b: number) => (centrality[b] ?? 0) - (centrality[a] ?? 0);
  for (const [row, at] of assignments.entries()) {
    if (at >= 0) leaders.set(at, [...(leaders.get(at) ?? []), row].sort(lead).slice(0, leadersNamed));
  }
  return leaders;
}

export const clusters = new Derived<Clusters>("clustering", () => {
  const [vectors, graph, rowOf, count] = [embedding.value, mappedGraph.value, rows.value, clusterCount.value];
  if (!vectors) return undefined;
  return async (control) => {
    const known = knownClusters.get(vectors);
    const assignments =
      known?.count === count ? known.assignments : await findClusters(vectors, graph, count, control);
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

/** By cluster. The names count from 1, as in the saved table. */
export const clusterNames = computed(() => {
  const ids = embedding.value?.ids ?? [];
  const named = (leaders: number[]) => leaders.map((row) => nameOf(ids[row] ?? "")).join(", ");
  return new Map(
    Array.from(clusters.value?.leaders ?? [], ([at, leaders]) => [at, `${at + 1}: ${named(leaders)}`]),
  );
});
