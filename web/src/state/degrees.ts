import { signal } from "@preact/signals";
import type { Graph } from "node2vec-wasm";
import { eachInTurns } from "../timing.js";
import { result, rows } from "./store.js";
import { Task } from "./task.js";

/** The number of edges at each row's node, whichever way they lead. */
export const degrees = signal<Uint32Array>();

async function countEdges(graph: Graph, rowOf: Map<string, number>, signal: AbortSignal) {
  const counts = new Uint32Array(rowOf.size);
  const add = (id: string, edges: number) => {
    const row = rowOf.get(id);
    if (row !== undefined) counts[row] = (counts[row] ?? 0) + edges;
  };
  await eachInTurns(graph.ids, signal, (id) => {
    const neighbors = graph.neighbors(id);
    add(id, neighbors.length);
    if (graph.directed) for (const neighbor of neighbors) add(neighbor.id, 1);
  });
  return counts;
}

new Task().follow(degrees, "counting", () => {
  const [graph, rowOf] = [result.value?.dataset?.graph, rows.value];
  return graph && (({ signal }) => countEdges(graph, rowOf, signal));
});
