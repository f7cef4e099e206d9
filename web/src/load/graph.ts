// Reads a graph, and tells whether it belongs with what the user already has.
import {
  type ControlOptions,
  type Embedding,
  type Graph,
  type ReaderOptions,
  readGraph,
} from "node2vec-wasm";

export interface Dataset {
  file: File;
  options: ReaderOptions;
  graph: Graph;
}

/** Files that the page made, from a sample or from pasted text. The user has no copy of them. */
export const madeHere = new WeakSet<File>();

export function makeFile(name: string, content: string): File {
  const file = new File([content], name);
  madeHere.add(file);
  return file;
}

export async function readDataset(
  file: File,
  options: ReaderOptions,
  control: ControlOptions,
): Promise<Dataset> {
  return { file, options, graph: await readGraph(file, { ...options, ...control }) };
}

/** Whether these are vectors of exactly this graph's nodes. */
export const fits = (graph: Graph, vectors: Embedding) =>
  graph.nodeCount === vectors.ids.length && graph.ids.every((id) => vectors.has(id));

/** The share of the graph's nodes that have vectors. */
export const coverage = (graph: Graph, vectors: Embedding) =>
  graph.ids.filter((id) => vectors.has(id)).length / graph.nodeCount;

const nodesCompared = 200;
/** Of two versions of a graph, the smaller has most of its edges in the larger, which may have grown fourfold. */
const leastShareOfSmaller = 0.6;
const leastShareOfLarger = 0.25;

/** The mean share of a node's edges that the other graph has too, over a sample of the nodes. */
function sharedEdges(graph: Graph, other: Graph): number {
  const known = new Set(other.ids);
  const step = Math.ceil(graph.nodeCount / nodesCompared);
  const shares = graph.ids.flatMap((id, node) => {
    const edges = node % step === 0 ? graph.neighbors(id) : [];
    if (edges.length === 0) return [];
    const theirs = new Set(known.has(id) ? other.neighbors(id).map((edge) => edge.id) : []);
    return edges.filter((edge) => theirs.has(edge.id)).length / edges.length;
  });
  return shares.reduce((sum, share) => sum + share, 0) / (shares.length || 1);
}

/**
 * Whether two graphs are versions of one: each has much of the other. Edges decide, because ids such as
 * 0, 1, 2 are shared by graphs that have nothing to do with each other.
 */
export function areVersions(a: Graph, b: Graph): boolean {
  const shares = [sharedEdges(a, b), sharedEdges(b, a)];
  return Math.max(...shares) > leastShareOfSmaller && Math.min(...shares) > leastShareOfLarger;
}
