#pragma once

#include <span>

#include "graph/graph.hpp"
#include "graph/rows.hpp"

namespace n2v {

// The relations of a graph that was built from `blocks`. `types` has one for each of their edges, in order.
Relations build_relations(const Graph& graph, std::span<const EdgeBlock> blocks,
                          std::span<const Relation> types, bool weighted);

// The graph with each relation's weight multiplied by its factor, and with no relations of its own. An edge
// whose weight comes to 0 is left out. Where the input had no weights, an edge of several relations weighs
// the largest of their factors, so that factors of 1 change nothing.
Graph scale_relations(const Graph& graph, std::span<const double> factors);

// The relations of `part`, which has the nodes of `whole` and some of its edges.
Relations relations_within(const Graph& whole, const Graph& part);

}  // namespace n2v
