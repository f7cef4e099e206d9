#pragma once

#include <span>

#include "analysis/links/link_split.hpp"
#include "analysis/links/ranker.hpp"
#include "linalg/estimate.hpp"

namespace n2v {

// How well each source's 10 best suggestions find its hidden edges.
struct RankingScore {
  Estimate recall;  // The share of the hidden edges that are found.
  Estimate ndcg;    // Σ 1 / log2(1 + rank) over the hits, as a share of the most that it could be.
};

struct RankingScores {
  RankingScore suggestions;
  RankingScore popularity;
  RankingScore adamic_adar;
  RankingScore page_rank;
  std::size_t queries = 0;
};

// Scores `suggest_links` and the classical methods on a sample of the sources of `hidden`, which are distinct
// edges that the ranker's graph lacks. Without `reverse_edges`, no method suggests the reverse of an edge.
RankingScores score_rankings(Ranker& ranker, std::span<const Pair> hidden, bool reverse_edges, Random random,
                             Execution& execution);

}  // namespace n2v
