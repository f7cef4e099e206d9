#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.hpp"

namespace n2v {

// Each node's side, 0 or 1, or nothing if the graph has no sides. It has them if it was read as bipartite, or
// if all its edges cross between two sets of nodes and there are too many for that to be chance: a tree or a
// square has none, and nor has a graph that the user calls one-sided.
std::vector<std::uint8_t> sides_of(const Graph& graph);

}  // namespace n2v
