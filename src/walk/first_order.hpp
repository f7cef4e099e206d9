#pragma once

#include <vector>

#include "graph/graph.hpp"
#include "runtime/execution.hpp"
#include "runtime/random.hpp"
#include "walk/alias.hpp"

namespace n2v {

// Draws an edge out of a node by weight alone, in constant time.
class FirstOrder {
 public:
  // The graph must outlive it.
  FirstOrder(const Graph& graph, Execution& execution);

  static double bytes_needed(const Graph& graph) {
    return (sizeof(AliasCell) + sizeof(float)) * 1.0 * graph.weights.size() + 4.0 * graph.node_count();
  }

  [[nodiscard]] const Graph& graph() const { return graph_; }

  // The node must have an edge. Without weights, only the low half of `bits` is used.
  [[nodiscard]] EdgeIndex draw(Node node, std::uint64_t bits) const {
    const EdgeIndex first = graph_.offsets[node];
    const std::uint32_t degree = graph_.degree(node);
    if (alias_.empty()) return first + Random::scale(static_cast<std::uint32_t>(bits), degree);
    return first + draw_alias({alias_.data() + first, degree}, bits);
  }

  // An edge's weight over the mean of its row, and the largest of those in a row.
  [[nodiscard]] double relative(EdgeIndex edge) const { return relative_.empty() ? 1 : relative_[edge]; }
  [[nodiscard]] double heaviest(Node node) const { return heaviest_.empty() ? 1 : heaviest_[node]; }

 private:
  void tabulate(Node node);

  const Graph& graph_;
  // All are empty without weights.
  std::vector<AliasCell> alias_;
  std::vector<float> relative_;
  std::vector<float> heaviest_;
};

}  // namespace n2v
