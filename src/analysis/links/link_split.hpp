#pragma once

#include <vector>

#include "graph/graph.hpp"
#include "runtime/random.hpp"
#include "runtime/stage.hpp"

namespace n2v {

struct Pair {
  Node a;
  Node b;
};

// Examples for a link classifier: at least two of each kind, in random order.
struct LinkExamples {
  std::vector<Pair> edges;      // Hidden from training.
  std::vector<Pair> non_edges;  // Linked in neither direction, among nodes that have edges.
};

struct LinkSplit {
  Graph remaining;
  std::size_t hidden = 0;  // Pairs of nodes. `examples` holds a sample when there are very many.
  LinkExamples examples;
  bool bipartite = false;  // The non-edges then cross the sides.
};

// The graph without directions, weights and self-loops.
Graph simplified(const Graph& graph);

// Hides about `share` of the linked pairs, each in both directions, and splits no component.
LinkSplit hide_edges(const Graph& graph, double share, Random random, const Stage& stage);

}  // namespace n2v
