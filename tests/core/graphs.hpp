#pragma once

#include <map>
#include <vector>

#include "graph/graph.hpp"

namespace n2v::test {

struct Edge {
  Node source;
  Node target;
  double weight = 1;
};

// Builds rows the slow and obvious way. Of repeated edges, the last one counts.
inline Graph make_graph(Node nodes, const std::vector<Edge>& edges, bool directed = false) {
  std::vector<std::map<Node, double>> rows(nodes);
  bool weighted = false;
  for (const auto& [source, target, weight] : edges) {
    rows[source][target] = weight;
    if (!directed) rows[target][source] = weight;
    weighted = weighted || weight != 1;
  }
  Graph graph;
  graph.directed = directed;
  for (const auto& row : rows) {
    for (const auto& [target, weight] : row) {
      graph.targets.push_back(target);
      if (weighted) graph.weights.push_back(weight);
    }
    graph.offsets.push_back(graph.targets.size());
  }
  return graph;
}

}  // namespace n2v::test
