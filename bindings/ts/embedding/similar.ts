import type { ControlOptions } from "../control.js";
import type { Seeds } from "../engine/jobs/analysis.js";
import { runJob } from "../engine/lease.js";
import { invalidInput, Node2VecError } from "../errors.js";
import type { NodeId } from "../ids.js";
import { idList, isId, isList, noNode } from "../ids.js";
import { number, parseOptions, type RulesFor, show, withDefault } from "../options.js";
import { isObject } from "../values.js";
import type { Embedding } from "./embedding.js";
import { allowedNodes, keepKinds, type RankingOptions, rankingRules } from "./ranking.js";

/** Results are near the mean of `like` if those nodes lie together, and near any of them if they lie apart. */
export interface Likes {
  like: Iterable<NodeId>;
  unlike?: Iterable<NodeId>;
}

/** A node, any vector of the embedding's length, or several nodes together. */
export type SimilarQuery = NodeId | ArrayLike<number> | Likes;

export interface SimilarNode {
  id: string;
  /** The cosine of the angle to the query, from −1 to 1. For nodes that lie apart, a soft maximum of their cosines. */
  similarity: number;
}

export interface SimilarOptions extends RankingOptions {
  /**
   * The share of the true results that will do, as a mean over the queries. Below 1, thousands of queries are
   * searched for approximately, and many times sooner. Default 1, which is exact.
   */
  recall?: number;
}

/** @internal */
export const similarRules = {
  ...rankingRules,
  recall: withDefault(1, number(0.5, 1, "the share of the true results that will do; below 1 is quicker")),
} satisfies RulesFor<SimilarOptions>;

/** Each result is an object, and more than this would exhaust JavaScript's heap. */
const mostResults = 20_000_000;

function checkedVector(query: ArrayLike<number>, dimensions: number): Float32Array {
  const numbers = query?.length === dimensions && Array.from(query).every(Number.isFinite);
  const vector = numbers ? Float32Array.from(query) : undefined;
  if (vector?.every(Number.isFinite)) return vector;
  const given = query?.length === undefined || query.length === dimensions ? show(query) : `${query.length}`;
  throw invalidInput(
    `A query must be an id, { like: ids } or a vector of ${dimensions} finite numbers, not ${given}. ` +
      "For several queries, use mostSimilarBatch.",
  );
}

const likesRules = {
  like: idList("find nodes like these taken together"),
  unlike: idList("and unlike these"),
};

/** A query as the engine takes it: the row `self`, or else `vector` or `seeds`. */
interface Search {
  self: number;
  vector?: Float32Array;
  seeds?: Seeds;
  /** The kind of the nodes that it is made of, if they have one in common. */
  kind?: string;
  /** Ids to take out of the engine's results. */
  omitted?: Set<string>;
}

function searchForLikes(embedding: Embedding, query: object): Search {
  const parsed = parseOptions(query, likesRules);
  const like = new Set(Array.from(parsed.like ?? [], String));
  const unlike = new Set(Array.from(parsed.unlike ?? [], String));
  if (like.size === 0) throw invalidInput("A query needs at least one id in `like`.");
  const rowsOf = (ids: Set<string>) => Uint32Array.from(ids, (id) => embedding.index.require(id));
  const [kind, ...others] = new Set([...like].map((id) => embedding.kindOf(id)));
  return {
    self: noNode,
    seeds: { like: rowsOf(like), unlike: rowsOf(unlike) },
    kind: others.length === 0 ? kind : undefined,
    omitted: new Set([...like, ...unlike]),
  };
}

function searchFor(embedding: Embedding, query: SimilarQuery): Search {
  if (isId(query)) return { self: embedding.index.require(query), kind: embedding.kindOf(query) };
  if (isObject(query) && ("like" in query || "unlike" in query)) return searchForLikes(embedding, query);
  return { self: noNode, vector: checkedVector(query as ArrayLike<number>, embedding.dimensions) };
}

/** Runs searches that allow the same results, in one pass over the vectors. */
async function runSearches(
  { index, rows, dimensions, ids }: Embedding,
  searches: Search[],
  allowed: Uint8Array,
  options: ControlOptions & { top: number; recall: number },
): Promise<SimilarNode[][]> {
  const spare = searches.reduce((most, { omitted }) => Math.max(most, omitted?.size ?? 0), 0);
  const top = Math.min(options.top + spare, ids.length);
  const plain = searches.filter(({ seeds }) => !seeds);
  const seeded = searches.flatMap(({ seeds }) => seeds ?? []);
  const selves = Uint32Array.from(plain, ({ self }) => self);
  const given = searches.flatMap(({ vector }) => (vector ? [vector] : []));
  const values = new Float32Array(given.length * dimensions);
  for (const [row, vector] of given.entries()) values.set(vector, row * dimensions);

  const { nodes, scores } = await runJob(
    options,
    "mostSimilar",
    { selves, values, seeded, top, allowed, recall: options.recall },
    { vectors: rows },
  );
  let [nextPlain, nextSeeded] = [0, plain.length];
  return searches.map(({ omitted, seeds }) => {
    const query = seeds ? nextSeeded++ : nextPlain++;
    const found: SimilarNode[] = [];
    for (let at = query * top; at < (query + 1) * top && nodes[at] !== noNode; at++) {
      const id = index.at(nodes[at] as number);
      if (found.length < options.top && !omitted?.has(id))
        found.push({ id, similarity: scores[at] as number });
    }
    return found;
  });
}

/** @internal */
export async function findSimilar(
  embedding: Embedding,
  queries: Iterable<SimilarQuery>,
  options: SimilarOptions | undefined,
): Promise<SimilarNode[][]> {
  const parsed = parseOptions(options, similarRules);
  if (!isList(queries)) {
    throw invalidInput(`The queries must be a list, not ${show(queries)}.`);
  }
  const list = [...queries];
  const top = Math.min(parsed.top, embedding.ids.length);
  if (list.length * top > mostResults) {
    throw new Node2VecError(
      "TOO_LARGE",
      `${list.length} queries with ${top} results each are past the limit of ${mostResults} results. ` +
        'Lower "top", or ask in smaller batches.',
    );
  }
  const searches = list.map((query) => searchFor(embedding, query));
  const allowed = allowedNodes(embedding, parsed);
  const told = parsed.kind !== undefined || parsed.among !== undefined;
  if (told || embedding.kinds.length === 0) return runSearches(embedding, searches, allowed, parsed);

  const results = new Map<Search, SimilarNode[] | undefined>();
  for (const kind of new Set(searches.map((search) => search.kind))) {
    const group = searches.filter((search) => search.kind === kind);
    const ofKind = allowed.length > 0 ? allowed.slice() : new Uint8Array(embedding.ids.length).fill(1);
    if (kind !== undefined) keepKinds(ofKind, embedding.nodeKinds, [kind]);
    const found = await runSearches(embedding, group, ofKind, parsed);
    for (const [at, search] of group.entries()) results.set(search, found[at]);
  }
  return searches.map((search) => results.get(search) as SimilarNode[]);
}
