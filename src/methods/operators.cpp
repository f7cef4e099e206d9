#include "methods/operators.hpp"

#include <algorithm>
#include <cfloat>

namespace n2v {

std::vector<double> strengths(const Graph& graph) {
  std::vector<double> sums(graph.node_count());
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (!graph.weighted()) {
      sums[node] = graph.degree(node);
      continue;
    }
    for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge)
      sums[node] += graph.weights[edge];
    sums[node] = std::min(sums[node], DBL_MAX);
  }
  return sums;
}

SparseMatrix transition_matrix(const Graph& graph, double loop, Execution& execution) {
  const std::vector<double> strength = strengths(graph);
  SparseMatrix matrix = edge_matrix(graph, execution, [&](Node node, EdgeIndex edge) {
    return graph.weight(edge) / (strength[node] + loop);
  });
  for (const double sum : strength) matrix.diagonal.push_back(static_cast<float>(loop / (sum + loop)));
  return matrix;
}

}  // namespace n2v
