// The nodes that the link ranker knows: those of a graph, and those that only its embedding has.
import type { Embedding } from "../embedding/embedding.js";
import type { GraphRows } from "../engine/jobs/rows.js";
import type { Graph } from "../graph/graph.js";
import { joinLoneNodes } from "../graph/lone-nodes.js";
import type { IdIndex } from "../ids.js";
import { rowsOfNodes } from "./matching.js";

/** @internal */
export interface LinkedNodes {
  /** The graph's nodes, then those that had only features, and then the embedding's others. */
  index: IdIndex;
  graph: GraphRows;
  /** For `allowedNodes`. */
  rows: Pick<GraphRows, "kinds">;
  /** Each node's row of the embedding, as `rowsOfNodes` gives them. */
  vectorRows: Uint32Array;
  /** The nodes from here on may have been deleted from the graph, so they take part only when they are named. */
  presentCount: number;
}

function join(embedding: Embedding, graph: Graph): LinkedNodes {
  const ofGraph = rowsOfNodes(embedding, graph);
  const lacking =
    ofGraph.length === 0 ? [] : embedding.ids.filter((id) => graph.index.find(id) === undefined);
  const featuresOnly = embedding.featuresOnlyIds();
  const present = lacking.filter((id) => featuresOnly.has(id));
  const lone = [...present, ...lacking.filter((id) => !featuresOnly.has(id))];
  const { index, rows, kinds } = joinLoneNodes(graph, lone);
  const vectorRows = new Uint32Array(ofGraph.length + lone.length);
  vectorRows.set(ofGraph);
  vectorRows.set(
    lone.map((id) => embedding.index.require(id)),
    ofGraph.length,
  );
  return { index, graph: rows, rows: { kinds }, vectorRows, presentCount: graph.nodeCount + present.length };
}

const joined = new WeakMap<Embedding, WeakMap<Graph, LinkedNodes>>();

/** It gives the same object for as long as both arguments live. @internal */
export function linkedNodes(embedding: Embedding, graph: Graph): LinkedNodes {
  const known = joined.get(embedding) ?? new WeakMap<Graph, LinkedNodes>();
  const nodes = known.get(graph) ?? join(embedding, graph);
  joined.set(embedding, known.set(graph, nodes));
  return nodes;
}
