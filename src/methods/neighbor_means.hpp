#pragma once

#include "graph/graph.hpp"
#include "linalg/matrix.hpp"

namespace n2v {

// Gives each node that has an edge but a zero vector the mean of its neighbours' vectors, in either
// direction, spreading outward from the nodes that have one. Sampling can miss a node that only light
// edges reach, and this leaves none of those untrained. A component in which no node has a vector shares
// a random one, so that its nodes are like each other and like nothing else.
void fill_from_neighbors(const Graph& graph, std::uint64_t seed, Matrix& vectors);

}  // namespace n2v
