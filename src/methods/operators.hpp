// A graph as the sparse matrices that the spectral methods multiply by. Each borrows the graph's rows.
#pragma once

#include "graph/graph.hpp"
#include "linalg/sparse.hpp"

namespace n2v {

// The sum of the weights of each node's edges. Sums stop at the largest double.
std::vector<double> strengths(const Graph& graph);

// The matrix that has value(source, edge) for each edge.
template <class Value>
SparseMatrix edge_matrix(const Graph& graph, Execution& execution, const Value& value) {
  constexpr Node nodes_per_task = 1024;
  SparseMatrix matrix{graph.offsets, graph.targets, std::vector<float>(graph.targets.size())};
  execution.for_ranges(graph.node_count(), nodes_per_task, [&](Node begin, Node end, unsigned) {
    for (Node node = begin; node < end; ++node) {
      for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
        matrix.values[edge] = static_cast<float>(value(node, edge));
      }
    }
  });
  return matrix;
}

// The chances of one step of a walk, if each node also had an edge to itself of weight `loop`. Multiplying
// by it replaces each vector by a mean over the node and its neighbours.
SparseMatrix transition_matrix(const Graph& graph, double loop, Execution& execution);

}  // namespace n2v
