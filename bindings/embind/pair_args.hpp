// Pairs of nodes, and the operator that makes a vector of each.
#pragma once

#include <cstring>

#include "analysis/links/link_scores.hpp"
#include "convert.hpp"

namespace n2v::glue {

inline std::vector<Pair> pairs_in(const val& array) {
  const std::vector<Node> nodes = copy_in<Node>(array);
  std::vector<Pair> pairs(nodes.size() / 2);
  std::memcpy(pairs.data(), nodes.data(), std::span(pairs).size_bytes());
  return pairs;
}

inline EdgeOperator get_edge_operator(const val& args) {
  return get_choice<EdgeOperator>(args, "operator",
                                  {{"average", EdgeOperator::average},
                                   {"hadamard", EdgeOperator::hadamard},
                                   {"l1", EdgeOperator::l1},
                                   {"l2", EdgeOperator::l2}});
}

}  // namespace n2v::glue
