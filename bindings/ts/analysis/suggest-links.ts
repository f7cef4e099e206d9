import type { Embedding } from "../embedding/embedding.js";
import { requireEmbedding } from "../embedding/embedding.js";
import { allowedNodes, type RankingOptions, rankingRules } from "../embedding/ranking.js";
import { withKeptState } from "../engine/kept.js";
import { invalidOption, Node2VecError } from "../errors.js";
import { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraphOf } from "../graph/read.js";
import type { NodeId } from "../ids.js";
import { idList, isId, isList, noNode } from "../ids.js";
import {
  boolean,
  integer,
  number,
  parseOptions,
  type RulesFor,
  rule,
  show,
  withDefault,
} from "../options.js";
import { type LinkedNodes, linkedNodes } from "./linked-nodes.js";

/** Without `from`, `each` or `like`, the result is the likeliest links of the whole graph. */
export interface SuggestLinksOptions extends RankingOptions, ReaderOptions {
  /** Suggests `top` links from this node, or from each of these. */
  from?: NodeId | Iterable<NodeId>;
  /** Suggests `top` links from every node, or on a bipartite graph from every source. Default false. */
  each?: boolean;
  /** Suggests links for a newcomer who is linked to these nodes. */
  like?: Iterable<NodeId>;
  /** From 0, the likeliest links, to 1, those that are likeliest for their popularity. Default 0. */
  discovery?: number;
  /** How many of the source's neighbours to name as each link's `reasons`. Default 0. */
  reasons?: number;
}

export interface SuggestedLink {
  /** "" for the newcomer of `like`. */
  source: string;
  target: string;
  /** Higher is likelier. It orders the links and is not a probability. */
  score: number;
  /** If asked for: the source's neighbours that most support the link, strongest first. */
  reasons?: string[];
}

/** Without the reader's rules. @internal */
export const suggestLinksRules = {
  from: rule<NodeId | Iterable<NodeId>>({
    flag: (text) => [text],
    help: "suggest links from each of these nodes, separated by commas",
    expected: "an id or a list of ids",
    accepts: (value) => isId(value) || isList(value),
  }),
  each: withDefault(false, boolean("suggest links from every node, or every source of a bipartite graph")),
  like: idList("suggest links for a newcomer who is linked to these nodes"),
  ...rankingRules,
  top: withDefault(10, integer(1, 1_000_000, "links to suggest")),
  discovery: withDefault(0, number(0, 1, "from 0 to 1: how far to favour less popular nodes")),
  reasons: withDefault(0, integer(0, 100, "neighbours to name in support of each link")),
} satisfies RulesFor<Omit<SuggestLinksOptions, keyof ReaderOptions>>;

/** Whom the options ask links for, as the engine takes it. */
function askerOf({ index, vectorRows }: LinkedNodes, { from, each, like }: SuggestLinksOptions) {
  if (Number(from !== undefined) + Number(each) + Number(like !== undefined) > 1) {
    throw invalidOption('Give only one of "from", "each" and "like".');
  }
  const ids = isId(from) ? [from] : (from ?? like ?? []);
  const nodes = Uint32Array.from(new Set(Array.from(ids, (id) => index.require(id))));
  if (like) {
    if (nodes.length === 0) throw invalidOption('Option "like" needs at least one id.');
    return { asker: "newcomer", nodes } as const;
  }
  const missing = nodes.find((node) => vectorRows[node] === noNode);
  if (missing !== undefined) {
    throw new Node2VecError(
      "UNKNOWN_NODE",
      `Node ${show(index.at(missing))} is in the graph but not in the embedding. Add it with extend.`,
    );
  }
  return { asker: from !== undefined ? "listed" : each ? "everyone" : "graph", nodes } as const;
}

function allowedTargets(nodes: LinkedNodes, options: RankingOptions): Uint8Array {
  const allowed = allowedNodes(nodes, options);
  const count = nodes.index.ids.length;
  if (nodes.presentCount === count || isList(options.among)) return allowed;
  return (allowed.length > 0 ? allowed : new Uint8Array(count).fill(1)).fill(0, nodes.presentCount);
}

/**
 * The likeliest edges that the graph lacks, best first. On a bipartite graph they cross the sides. The first
 * call fits a ranker to the graph, which lasts as long as the `Graph` and the `Embedding` do.
 */
export async function suggestLinks(
  embedding: Embedding,
  input: GraphInput,
  options?: SuggestLinksOptions,
): Promise<SuggestedLink[]> {
  requireEmbedding(embedding, "suggestLinks");
  const parsed = parseOptions(options, { ...readerRules, ...suggestLinksRules });
  const nodes = linkedNodes(embedding, await toGraphOf(embedding, input, parsed));
  const { index, graph, vectorRows: rows, presentCount: sourceLimit } = nodes;
  const { top, discovery, reasons } = parsed;
  const request = { ...askerOf(nodes, parsed), allowed: allowedTargets(nodes, parsed) };
  const found = await withKeptState(
    input instanceof Graph ? nodes : undefined,
    parsed,
    (lease, key) => lease.call("makeRanker", { key, rows }, { graph, vectors: embedding.rows }),
    (lease, key) => lease.call("suggestLinks", { ...request, key, sourceLimit, top, discovery, reasons }),
  );
  return Array.from(found.scores, (score, rank) => {
    const source = found.sources[rank] as number;
    const target = index.at(found.targets[rank] as number);
    const link: SuggestedLink = { source: source === noNode ? "" : index.at(source), target, score };
    if (reasons > 0) {
      const named = [...found.reasons.subarray(rank * reasons, (rank + 1) * reasons)];
      link.reasons = named.filter((node) => node !== noNode).map((node) => index.at(node));
    }
    return link;
  });
}
