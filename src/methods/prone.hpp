#pragma once

#include "methods/embedded.hpp"

namespace n2v {

// ProNE (Zhang et al., IJCAI 2019), at the paper's settings. It factorises a shifted logarithm of the
// transition matrix, and filters the result on the graph. Edges count in both directions.
Embedded prone(const Graph& graph, std::uint32_t dimensions, std::uint64_t seed, Execution& execution);

}  // namespace n2v
