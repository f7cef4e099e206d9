import type { Embedding } from "../embedding/embedding.js";
import { invalidInput } from "../errors.js";
import type { Graph } from "../graph/graph.js";
import type { GraphInput } from "../graph/read.js";
import { noNode } from "../ids.js";
import { rule, show } from "../options.js";
import { isObject } from "../values.js";

/** An option that takes a graph. The reader checks the rest. @internal */
export const graphRule = (help: string) =>
  rule<GraphInput>({
    help,
    expected: "a Graph, or anything that readGraph takes",
    accepts: (value) => typeof value === "string" || isObject(value),
  });

/** The embedding's row for each of the graph's nodes, or nothing when their ids are the same list. @internal */
export function rowsOfNodes(embedding: Embedding, graph: Graph): Uint32Array {
  if (embedding.ids === graph.ids) return new Uint32Array();
  const rows = Uint32Array.from(graph.ids, (id) => embedding.index.find(id) ?? noNode);
  if (rows.some((row) => row !== noNode)) return rows;
  throw invalidInput(
    `The graph and the embedding share no node: their ids look like ${show(graph.ids[0])} and ` +
      `${show(embedding.ids[0])}. Read the graph with the options that it was trained with.`,
  );
}
