// The node or the group that the user has picked, and what is known about it.
import { computed, signal } from "@preact/signals";
import { type Embedding, type Graph, randomWalks, type SimilarNode, suggestLinks } from "node2vec-wasm";
import { eachInTurns } from "../timing.js";
import { groupBy } from "./colors.js";
import { type Column, columnNamed, shownAmong } from "./columns.js";
import { recipe } from "./settings.js";
import { embedding, mappedGraph } from "./store.js";
import { Derived } from "./task.js";

export interface Edge {
  id: string;
  weight: number;
  incoming?: boolean;
}

/** A group of the legend is held by name, so that its members are always those of the moment. */
type Pick = { id: string } | { column: string; group: string } | { lassoed: number[]; of: Embedding };

/** What the details of a node list. */
const similarOptions = { top: 6 };
const linkOptions = { top: 5, reasons: 2 };
const walkOptions = { numWalks: 3, walkLength: 10 };

export const selection = signal<Pick>();

export const chosenId = computed(() => {
  const picked = selection.value;
  return picked && "id" in picked && embedding.value?.has(picked.id) ? picked.id : undefined;
});

const pickedColumn = computed(() =>
  selection.value && "column" in selection.value ? columnNamed(selection.value.column) : undefined,
);

/** Undefined once the group no longer exists. Nodes that a filter hides are left out. */
export const chosenGroup = computed(
  (): { name: string; rows: number[]; column?: Column; color?: string } | undefined => {
    const [picked, column] = [selection.value, pickedColumn.value];
    if (!picked || "id" in picked) return undefined;
    if ("lassoed" in picked) {
      return picked.of === embedding.value
        ? { name: "Selection", rows: shownAmong(picked.lassoed) }
        : undefined;
    }
    const group = column && groupBy(column).groups.find(({ name }) => name === picked.group);
    return group && { ...group, column, rows: shownAmong(group.rows) };
  },
);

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

export const details = new Derived<{ similar: SimilarNode[]; edges?: Edge[] }>("looking up", () => {
  const [vectors, graph, id] = [embedding.value, mappedGraph.value, chosenId.value];
  if (!vectors || id === undefined) return undefined;
  return async ({ signal }) => ({
    similar: await vectors.mostSimilar(id, { ...similarOptions, signal }),
    edges: graph && (await edgesOf(graph, id, signal)),
  });
});

export const missingLinks = new Derived("suggesting links", () => {
  const [vectors, graph, id] = [embedding.value, mappedGraph.value, chosenId.value];
  if (!vectors || !graph || id === undefined) return undefined;
  return (control) => suggestLinks(vectors, graph, { from: id, ...linkOptions, ...control });
});

export const showWalks = signal(false);
/** Counts up to ask for other walks. */
export const walkSeed = signal(1);

// Walks follow p and q as they stand in the form, so that their effect shows before training.
export const walks = new Derived("walking", () => {
  const [graph, id, seed] = [mappedGraph.value, chosenId.value, walkSeed.value];
  if (!graph || id === undefined || !showWalks.value) return undefined;
  const { p, q } = recipe.value.options;
  // No signal: a slider asks many times a second, and an abort would restart the engine each time.
  return async () => {
    const found: string[][] = [];
    for await (const walk of randomWalks(graph, { from: [id], ...walkOptions, p, q, seed })) found.push(walk);
    return found;
  };
});
