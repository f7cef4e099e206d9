#pragma once

#include "graph/graph.hpp"

namespace n2v {

// The undirected graph that has an edge wherever this directed one has one in either direction. A pair that
// is linked both ways takes the larger weight, as it would if the file had been read as undirected. It has
// no relations.
Graph two_way(const Graph& graph);

// What `two_way` allocates, at most.
double two_way_bytes(const Graph& graph);

}  // namespace n2v
