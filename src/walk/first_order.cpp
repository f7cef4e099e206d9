#include "walk/first_order.hpp"

#include <algorithm>

namespace n2v {

FirstOrder::FirstOrder(const Graph& graph, Execution& execution) : graph_(graph) {
  if (!graph.weighted()) return;
  alias_.resize(graph.targets.size());
  relative_.resize(graph.targets.size());
  heaviest_.resize(graph.node_count());
  execution.for_ranges(graph.node_count(), rows_per_table_task, [&](Node begin, Node end, unsigned) {
    for (Node node = begin; node < end; ++node) tabulate(node);
  });
}

void FirstOrder::tabulate(Node node) {
  const EdgeIndex first = graph_.offsets[node];
  const auto weights = std::span(graph_.weights).subspan(first, graph_.degree(node));
  if (weights.empty()) return;
  build_alias(weights, std::span(alias_).subspan(first, weights.size()));
  const MeanScale scale(weights);
  for (EdgeIndex edge = first; edge < first + weights.size(); ++edge) {
    relative_[edge] = static_cast<float>(scale(graph_.weights[edge]));
    heaviest_[node] = std::max(heaviest_[node], relative_[edge]);
  }
}

}  // namespace n2v
