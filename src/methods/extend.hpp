#pragma once

#include "linalg/vectors.hpp"
#include "methods/embedded.hpp"
#include "walk/walk_corpus.hpp"

namespace n2v {

constexpr std::uint32_t no_vector = UINT32_MAX;

// Trains the nodes for which `known_rows` holds `no_vector`, around the others, whose vectors are those
// rows of `known` and do not move.
Embedded extend(const Graph& graph, const Vectors& known, std::span<const std::uint32_t> known_rows,
                const WalkOptions& walks, TrainingOptions options, Execution& execution);

}  // namespace n2v
