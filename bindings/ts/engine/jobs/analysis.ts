// The jobs of bindings/embind/analysis.cpp and links.cpp. They work on the held vectors, the held graph or both.
import type { GraphRows } from "./rows.js";

/** The node2vec paper's ways to make an edge's vector: (a + b) / 2, a × b, |a − b| and (a − b)². */
export type EdgeOperator = "average" | "hadamard" | "l1" | "l2";

/** See src/analysis/classify/classify.hpp. */
export interface LabelRows {
  offsets: Uint32Array;
  labels: Uint32Array;
  labelCount: number;
}

/** Two nodes a pair. */
export interface LinkExamples {
  edges: Uint32Array;
  nonEdges: Uint32Array;
}

interface Ranking {
  top: number;
  /** 1 for each node that may be a result, or empty when all may. */
  allowed: Uint8Array;
}

/** See src/analysis/search/query.hpp. */
export interface Seeds {
  like: Uint32Array;
  unlike: Uint32Array;
}

/** Names what the engine keeps until the job `forget`. Without a key, that lasts as long as the lease. */
interface Kept {
  key: number | undefined;
}

interface MatchedRows {
  /** The row of each of the graph's nodes among the vectors, or `noNode`. Empty when node i has row i. */
  rows: Uint32Array;
}

/** How well each node's 10 best suggestions find its hidden edges, as means over the nodes. */
export interface RankingScore {
  /** The share of a node's hidden edges that are among the 10. */
  recall: number;
  /** 1 when hidden edges lead the list, less the lower they come, and 0 when it has none. */
  ndcg: number;
  /** How far chance in the choice of nodes may have moved each. */
  standardError: { recall: number; ndcg: number };
}

export interface LinkRanking extends RankingScore {
  /** The number of nodes behind each mean. */
  queries: number;
  /** The same scores, on the same nodes, of methods that need no embedding. */
  baselines: { popularity: RankingScore; adamicAdar: RankingScore; pageRank: RankingScore };
}

export interface AnalysisJobs {
  /** A query is a row in `selves`, or where that is `noNode`, the next vector in `values`. The `seeded` ones follow. */
  mostSimilar: {
    args: Ranking & { selves: Uint32Array; values: Float32Array; seeded: Seeds[]; recall: number };
    result: { nodes: Uint32Array; scores: Float32Array };
  };
  /** Makes the ranker of the held graph and vectors, which needs neither of them afterwards. */
  makeRanker: { args: MatchedRows & Kept; result: undefined };
  /** See src/analysis/links/suggest.hpp. */
  suggestLinks: {
    args: Ranking &
      Kept & {
        sourceLimit: number;
        asker: "graph" | "everyone" | "listed" | "newcomer";
        nodes: Uint32Array;
        discovery: number;
        reasons: number;
      };
    result: { sources: Uint32Array; targets: Uint32Array; scores: Float32Array; reasons: Uint32Array };
  };
  /** With 0 clusters, the data decides. With `rows`, the held graph takes part. */
  cluster: {
    args: Partial<MatchedRows> & { clusters: number; seed: number };
    result: { assignments: Int32Array; sizes: Uint32Array; silhouette: number; modularity?: number };
  };
  project: {
    args: {
      tsne: boolean;
      normalize: boolean;
      perplexity: number;
      iterations: number;
      /** x and y for each row, NaN where unknown. Empty for a fresh layout. */
      start: Float32Array;
      animate: boolean;
      seed: number;
    };
    result: Float32Array;
    event: { coordinates: Float32Array; iteration: number };
  };
  /** Four numbers a split: Micro- and Macro-F1 of the model, and then of the baseline. */
  scoreLabels: {
    args: LabelRows & {
      train: Uint32Array;
      test: Uint32Array;
      trainShare: number;
      splits: number;
      seed: number;
    };
    result: Float64Array;
  };
  predictLabels: {
    args: LabelRows;
    result: { nodes: Uint32Array; labels: Uint32Array; probabilities: Float32Array };
  };
  /** The rows are those of the graph that remains. */
  hideEdges: {
    args: ({ share: number } | { given: Uint32Array }) & { seed: number };
    result: LinkExamples &
      Pick<GraphRows, "offsets" | "targets" | "weights"> & {
        relations?: Omit<NonNullable<GraphRows["relations"]>, "names">;
        /** Every hidden edge, as two nodes. */
        hidden: Uint32Array;
        baselines: { commonNeighbors: number; adamicAdar: number; preferentialAttachment: number };
        hiddenEdges: number;
        testPairs: number;
        bipartite: boolean;
      };
  };
  linkAuc: { args: LinkExamples & { operator: EdgeOperator }; result: number };
  scoreRankings: {
    args: MatchedRows & { hidden: Uint32Array; reverseEdges: boolean; seed: number };
    result: LinkRanking;
  };
}
