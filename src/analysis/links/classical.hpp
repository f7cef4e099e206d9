#pragma once

#include <span>
#include <vector>

#include "analysis/links/link_graph.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// The suggestions of the link predictors that need no vectors and no fit: `top` places for each source, of
// which the spare ones hold `no_row`. They ignore weights, and ties go to the more popular node.
struct ClassicalLists {
  std::vector<Node> popularity;   // By the number of incoming edges. The other two ignore directions.
  std::vector<Node> adamic_adar;  // By Σ 1 / log(1 + degree), over the common neighbours.
  std::vector<Node> page_rank;    // By personalised PageRank from the source's neighbours.
};

// The scores are exact, so time is proportional to sources × edges. The sources are all on side 0.
ClassicalLists classical_lists(const LinkGraph& graph, std::span<const Node> sources, std::size_t top,
                               bool reverse_edges, const Stage& stage);

}  // namespace n2v
