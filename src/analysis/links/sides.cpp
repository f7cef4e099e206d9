#include "analysis/links/sides.hpp"

namespace n2v {
namespace {

using Sides = std::vector<std::uint8_t>;

// Each edge beyond a spanning forest closes a cycle, which is even by chance half of the time.
constexpr std::size_t convincing_cycles = 20;

Sides sources_and_sinks(const Graph& graph) {
  Sides sides(graph.node_count());
  for (const Node target : graph.targets) {
    if (graph.degree(target) > 0) return {};
    sides[target] = 1;
  }
  return graph.targets.size() >= graph.node_count() + convincing_cycles ? sides : Sides();
}

// Nodes are numbered as they appear in the input, so a component's first is from the column of sources.
Sides two_colouring(const Graph& graph) {
  constexpr std::uint8_t unseen = 2;
  Sides sides(graph.node_count(), unseen);
  std::vector<Node> pending;
  std::size_t forest_edges = 0;
  for (Node root = 0; root < graph.node_count(); ++root) {
    if (sides[root] != unseen) continue;
    sides[root] = 0;
    for (pending.push_back(root); !pending.empty();) {
      const Node node = pending.back();
      pending.pop_back();
      for (const Node neighbor : graph.neighbors(node)) {
        if (sides[neighbor] == sides[node]) return {};
        if (sides[neighbor] != unseen) continue;
        sides[neighbor] = 1 - sides[node];
        pending.push_back(neighbor);
        ++forest_edges;
      }
    }
  }
  return graph.targets.size() / 2 >= forest_edges + convincing_cycles ? sides : Sides();
}

}  // namespace

Sides sides_of(const Graph& graph) {
  if (!graph.sides.empty() || graph.one_sided) return graph.sides;
  return graph.directed ? sources_and_sinks(graph) : two_colouring(graph);
}

}  // namespace n2v
