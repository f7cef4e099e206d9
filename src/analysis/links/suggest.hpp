#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "linalg/dense.hpp"
#include "runtime/execution.hpp"

namespace n2v {

struct LinkRequest {
  std::vector<Row> rows;              // Each node's vector, or `no_row`. Empty when node i has vector i.
  std::vector<std::uint8_t> allowed;  // Whether each node may be a target. Empty when all may.
  Node from = no_row;                 // The only source, if there is one.
  std::size_t top = 10;
};

// Parallel lists, best first.
struct Suggestions {
  std::vector<Node> sources;
  std::vector<Node> targets;
  std::vector<float> scores;
};

// The likeliest edges that the graph lacks, between trained nodes, and across its sides if it has them. The
// search is exact. Over the whole graph it compares only the pairs that are popular enough to win, which is
// all of them when degrees are even.
Suggestions suggest_links(const Graph& graph, const Vectors& vectors, std::span<const float> inverse_lengths,
                          const LinkRequest& request, Execution& execution);

}  // namespace n2v
