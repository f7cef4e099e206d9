import type { Graph } from "node2vec-wasm";
import { eachInTurns } from "../timing.js";
import { mappedGraph, rows } from "./store.js";
import { Derived } from "./task.js";

/** The number of edges at each row's node, whichever way they lead, among those that `counts`. */
export async function countEdges(
  graph: Graph,
  rowOf: Map<string, number>,
  signal: AbortSignal,
  counts: (row: number, other: number) => boolean = () => true,
): Promise<Uint32Array> {
  const totals = new Uint32Array(rowOf.size);
  await eachInTurns(graph.ids, signal, (id) => {
    const row = rowOf.get(id);
    for (const neighbor of graph.neighbors(id)) {
      const other = rowOf.get(neighbor.id);
      if (row === undefined || other === undefined || !counts(row, other)) continue;
      totals[row] = (totals[row] ?? 0) + 1;
      if (graph.directed) totals[other] = (totals[other] ?? 0) + 1;
    }
  });
  return totals;
}

export const degrees = new Derived("counting", () => {
  const [graph, rowOf] = [mappedGraph.value, rows.value];
  return graph && (({ signal }) => countEdges(graph, rowOf, signal));
});
