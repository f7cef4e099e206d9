// The node or the group that the user has picked, and what is known about it.

import { computed, effect, signal } from "@preact/signals";
import { type Graph, randomWalks, type SimilarNode, suggestLinks } from "node2vec-wasm";
import { eachInTurns } from "../timing.js";
import { recipe } from "./settings.js";
import { embedding, type Result, result } from "./store.js";
import { type Control, Task } from "./task.js";

export interface Edge {
  id: string;
  weight: number;
  incoming?: boolean;
}

interface Details {
  similar: SimilarNode[];
  /** These two need a graph. */
  edges?: Edge[];
  missing?: string[];
}

export const selection = signal<{ id: string } | { title: string; rows: number[] }>();
export const chosenId = computed(() =>
  selection.value && "id" in selection.value ? selection.value.id : undefined,
);
export const details = signal<Details>();
export const inspecting = new Task();

export const showWalks = signal(false);
/** Counts up to ask for other walks. */
export const walkSeed = signal(1);
export const walks = signal<string[][]>();
export const walking = new Task();

effect(() => {
  if (!embedding.value) return;
  return () => {
    selection.value = undefined;
  };
});

async function edgesOf(graph: Graph, id: string, signal: AbortSignal): Promise<Edge[]> {
  const edges: Edge[] = graph.neighbors(id);
  if (graph.directed) {
    await eachInTurns(graph.ids, signal, (source) => {
      const edge = graph.neighbors(source).find((neighbor) => neighbor.id === id);
      if (edge) edges.push({ id: source, weight: edge.weight, incoming: true });
    });
  }
  return edges.sort((a, b) => b.weight - a.weight);
}

async function inspect({ embedding, dataset }: Result, id: string, { signal }: Control): Promise<Details> {
  const similar = await embedding.mostSimilar(id, { top: 6, signal });
  if (!dataset) return { similar };
  const links = await suggestLinks(embedding, dataset.graph, { from: id, top: 5, signal });
  const missing = links.map(({ source, target }) => (source === id ? target : source));
  return { similar, missing, edges: await edgesOf(dataset.graph, id, signal) };
}

inspecting.follow(details, "looking up", () => {
  const [made, id] = [result.value, chosenId.value];
  return made && id !== undefined ? (control) => inspect(made, id, control) : undefined;
});

// Walks follow p and q as they stand in the form, so that their effect shows before training.
walking.follow(walks, "walking", () => {
  const [graph, id, seed] = [result.value?.dataset?.graph, chosenId.value, walkSeed.value];
  if (!graph || id === undefined || !showWalks.value) return undefined;
  const { p, q } = recipe.value.options;
  // No signal: a slider asks many times a second, and an abort would restart the engine each time.
  return async () => {
    const found: string[][] = [];
    for await (const walk of randomWalks(graph, { from: [id], numWalks: 3, walkLength: 10, p, q, seed }))
      found.push(walk);
    return found;
  };
});
