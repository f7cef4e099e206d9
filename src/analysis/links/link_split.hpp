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
  std::vector<Pair> hidden_edges;  // A directed edge leads from a to b. An undirected one is listed once.
  std::size_t hidden = 0;          // Pairs of nodes. `examples` holds a sample when there are very many.
  LinkExamples examples;
  bool bipartite = false;  // The non-edges then cross the sides.
};

// The graph without directions, weights and self-loops.
Graph simplified(const Graph& graph);

// Hides about `share` of the linked pairs, each in both directions, and splits no component.
LinkSplit hide_edges(const Graph& graph, double share, Random random, const Stage& stage);

// Hides the caller's edges, whether or not the graph has them. It leaves out those that no method could find:
// self-loops, pairs within one side, and those with an end that has no other edge left.
LinkSplit hide_given_edges(const Graph& graph, std::span<const Pair> edges, Random random,
                           const Stage& stage);

}  // namespace n2v
