// A few numbers for each node, from which `update` tells how much of its edges has changed.
#pragma once

#include "graph/graph.hpp"
#include "linalg/vectors.hpp"
#include "runtime/execution.hpp"

namespace n2v {

constexpr std::size_t fingerprint_size = 8;

// Each id stands for a random vector, drawn from its hash. A node's fingerprint is the sum of its neighbours'
// vectors, each times the square root of its share of the node's weight. So it depends neither on the order
// of nodes and edges nor on the unit of weights. Fingerprints are stored in files: this must never change.
Vectors fingerprints(const Graph& graph, std::span<const std::uint32_t> id_hashes, Execution& execution);

// An estimate of the share of a node's edges that were replaced, from 0 to 1. It is 0 only if none was.
float changed_share(std::span<const float> before, std::span<const float> after);

}  // namespace n2v
