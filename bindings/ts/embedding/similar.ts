import { runJob } from "../engine/lease.js";
import { invalidInput, Node2VecError } from "../errors.js";
import type { NodeId } from "../ids.js";
import { isId, isList, noNode } from "../ids.js";
import { parseOptions, show } from "../options.js";
import type { Embedding } from "./embedding.js";
import { allowedNodes, type RankingOptions, rankingRules } from "./ranking.js";

/** A node, or any vector of the embedding's length. */
export type SimilarQuery = NodeId | ArrayLike<number>;

export interface SimilarNode {
  id: string;
  /** The cosine of the angle to the query, from −1 to 1. */
  similarity: number;
}

/** Each result is an object, and more than this would exhaust JavaScript's heap. */
const mostResults = 20_000_000;

function checkedVector(query: ArrayLike<number>, dimensions: number): Float32Array {
  const numbers = query?.length === dimensions && Array.from(query).every(Number.isFinite);
  const vector = numbers ? Float32Array.from(query) : undefined;
  if (vector?.every(Number.isFinite)) return vector;
  const given = query?.length === undefined || query.length === dimensions ? show(query) : `${query.length}`;
  throw invalidInput(
    `A query must be an id or a vector of ${dimensions} finite numbers, not ${given}. ` +
      "For several queries, use mostSimilarBatch.",
  );
}

/** @internal */
export async function findSimilar(
  { index, rows, dimensions, ids }: Embedding,
  queries: Iterable<SimilarQuery>,
  options: RankingOptions | undefined,
): Promise<SimilarNode[][]> {
  const parsed = parseOptions(options, rankingRules);
  if (!isList(queries)) {
    throw invalidInput(`The queries must be a list, not ${show(queries)}.`);
  }
  const list = [...queries];
  const top = Math.min(parsed.top, ids.length);
  if (list.length * top > mostResults) {
    throw new Node2VecError(
      "TOO_LARGE",
      `${list.length} queries with ${top} results each are past the limit of ${mostResults} results. ` +
        'Lower "top", or ask in smaller batches.',
    );
  }
  const selves = Uint32Array.from(list, (query) => (isId(query) ? index.require(query) : noNode));
  const given = list.filter((query) => !isId(query)) as ArrayLike<number>[];
  const values = new Float32Array(given.length * dimensions);
  for (const [row, query] of given.entries()) values.set(checkedVector(query, dimensions), row * dimensions);

  const { nodes, scores } = await runJob(
    parsed,
    "mostSimilar",
    { selves, values, top, allowed: allowedNodes(index, parsed) },
    { vectors: rows },
  );
  return list.map((_, query) => {
    const found: SimilarNode[] = [];
    for (let at = query * top; at < (query + 1) * top && nodes[at] !== noNode; at++) {
      found.push({ id: index.at(nodes[at] as number), similarity: scores[at] as number });
    }
    return found;
  });
}
