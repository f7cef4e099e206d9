import type { Embedding } from "../embedding/embedding.js";
import { requireEmbedding } from "../embedding/embedding.js";
import { allowedNodes, type RankingOptions, rankingRules } from "../embedding/ranking.js";
import { runJob } from "../engine/lease.js";
import { invalidInput, Node2VecError } from "../errors.js";
import type { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import type { NodeId } from "../ids.js";
import { isId, noNode } from "../ids.js";
import { integer, parseOptions, type RulesFor, rule, show, withDefault } from "../options.js";

export interface SuggestLinksOptions extends RankingOptions, ReaderOptions {
  /** Suggests links from this node only. Default: the likeliest links of the whole graph. */
  from?: NodeId;
}

export interface SuggestedLink {
  source: string;
  target: string;
  /** Higher is likelier. It orders the links and is not a probability. */
  score: number;
}

/** Without the reader's rules. @internal */
export const suggestLinksRules = {
  from: rule<NodeId>({
    flag: "string",
    help: "suggest links from this node only",
    expected: "an id",
    accepts: isId,
  }),
  ...rankingRules,
  top: withDefault(10, integer(1, 1_000_000, "links to suggest")),
} satisfies RulesFor<Omit<SuggestLinksOptions, keyof ReaderOptions>>;

/** Matching the ids costs several times as much as the suggestions for one node. */
const matches = new WeakMap<Embedding, WeakMap<Graph, Uint32Array>>();

/** The embedding's row for each of the graph's nodes, or nothing when their ids are the same list. */
function rowsOfNodes(embedding: Embedding, graph: Graph): Uint32Array {
  if (embedding.ids === graph.ids) return new Uint32Array();
  const known = matches.get(embedding) ?? new WeakMap<Graph, Uint32Array>();
  const rows = known.get(graph) ?? Uint32Array.from(graph.ids, (id) => embedding.index.find(id) ?? noNode);
  matches.set(embedding, known.set(graph, rows));
  if (rows.some((row) => row !== noNode)) return rows;
  throw invalidInput(
    `The graph and the embedding share no node: their ids look like ${show(graph.ids[0])} and ` +
      `${show(embedding.ids[0])}. Read the graph with the options that it was trained with.`,
  );
}

/** The likeliest edges that the graph lacks, best first. On a bipartite graph they cross the sides. */
export async function suggestLinks(
  embedding: Embedding,
  input: GraphInput,
  options?: SuggestLinksOptions,
): Promise<SuggestedLink[]> {
  requireEmbedding(embedding, "suggestLinks");
  const parsed = parseOptions(options, { ...readerRules, ...suggestLinksRules });
  const graph = await toGraph(input, parsed);
  const { index } = graph;
  const rows = rowsOfNodes(embedding, graph);
  const from = parsed.from === undefined ? noNode : index.require(parsed.from);
  if (rows[from] === noNode) {
    const message = `Node ${show(parsed.from)} is in the graph but not in the embedding. Add it with extend.`;
    throw new Node2VecError("UNKNOWN_NODE", message);
  }
  const found = await runJob(
    parsed,
    "suggestLinks",
    { rows, from, top: parsed.top, allowed: allowedNodes(index, parsed) },
    { graph: graph.rows, vectors: embedding.rows },
  );
  return Array.from(found.scores, (score, rank) => ({
    source: index.at(found.sources[rank] as number),
    target: index.at(found.targets[rank] as number),
    score,
  }));
}
