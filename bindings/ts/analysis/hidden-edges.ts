import type { ControlOptions } from "../control.js";
import { Graph } from "../graph/graph.js";
import type { ReaderOptions } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import { fileOptions } from "../graph/unused-options.js";
import { isByteInput } from "../io/bytes.js";

/** What the reader put before the ids of one side of a bipartite graph: a column's name and a colon. */
function prefixOf(graph: Graph, side: number): string {
  const id = graph.ids[graph.rows.sides.indexOf(side)] ?? "";
  return id.slice(0, id.indexOf(":") + 1);
}

/**
 * How to read a file of hidden edges that is laid out like the graph's own. Its rows are kept as they are
 * written, since a small file shows too little to detect sides by.
 * @internal
 */
export const asWritten = {
  directed: true,
  bipartite: false,
  nodes: undefined,
  nodeTable: undefined,
  kindColumn: undefined,
} as const;

/** Only those options that are about the graph, and not about how its file is laid out. @internal */
export function withoutLayout(options: ReaderOptions & ControlOptions): ReaderOptions & ControlOptions {
  const { directed, bipartite, nodes, nodeTable, kindColumn, threads, signal, onProgress } = options;
  return { directed, bipartite, nodes, nodeTable, kindColumn, threads, signal, onProgress };
}

/**
 * The caller's hidden edges as pairs of the graph's nodes, and how many distinct edges there are, those with
 * unknown nodes included. On a bipartite graph, ids may come with or without their side's prefix.
 * @internal
 */
export async function readHiddenEdges(
  input: GraphInput,
  graph: Graph,
  options: ReaderOptions & ControlOptions,
) {
  const ofFiles = Object.fromEntries(fileOptions.map((name) => [name, undefined]));
  const layout = isByteInput(input) ? options : { ...options, ...ofFiles };
  const edges = input instanceof Graph ? input : await toGraph(input, { ...layout, ...asWritten });
  const [sources, targets] = [0, 1].map((side) => {
    const prefix = prefixOf(graph, side);
    return edges.ids.map((id) => graph.index.find(id) ?? graph.index.find(prefix + id));
  }) as [(number | undefined)[], (number | undefined)[]];
  const { offsets, targets: ends } = edges.rows;
  const pairs: number[] = [];
  const distinct = new Set<string>();
  for (const [from, source] of sources.entries()) {
    for (const to of ends.subarray(offsets[from], offsets[from + 1])) {
      const target = targets[to];
      const key = [source ?? `?${from}`, target ?? `?${to}`];
      distinct.add(String(graph.directed ? key : key.sort()));
      if (source !== undefined && target !== undefined) pairs.push(source, target);
    }
  }
  return { pairs: Uint32Array.from(pairs), count: distinct.size };
}
