#pragma once

#include "graphs.hpp"
#include "runtime/random.hpp"

namespace n2v::test {

// The last node is isolated. With `two_sided`, edges lead from even nodes to odd ones.
inline Graph random_graph(Node nodes, std::size_t count, bool directed, bool two_sided) {
  Random random(nodes + count);
  std::vector<Edge> edges;
  while (edges.size() < count) {
    const Edge edge{random.below(nodes - 1), random.below(nodes - 1), 1 + random.uniform()};
    if (!two_sided || (edge.source % 2 == 0 && edge.target % 2 == 1)) edges.push_back(edge);
  }
  Graph graph = make_graph(nodes, edges, directed);
  for (Node node = 0; two_sided && node < nodes; ++node) graph.sides.push_back(node % 2);
  return graph;
}

inline bool linked(const Graph& graph, Node a, Node b) {
  return graph.has_edge(a, b) || graph.has_edge(b, a);
}

}  // namespace n2v::test
