import { Graph } from "./graph.js";
import type { ReaderOptions } from "./options.js";

/** The engine knows the graph that it holds by identity, so each graph has one such twin. */
const twins = new WeakMap<Graph, Graph>();

/**
 * The link calls find two sides in any graph whose edges all cross between two sets of nodes, such as a
 * grid. With `bipartite: false`, this gives the same graph with a mark that stops them.
 * @internal
 */
export function withSidesAsTold(graph: Graph, { bipartite }: ReaderOptions): Graph {
  if (bipartite !== false || graph.rows.oneSided) return graph;
  const twin = twins.get(graph) ?? new Graph({ ...graph, rows: { ...graph.rows, oneSided: true } });
  twins.set(graph, twin);
  return twin;
}
