#pragma once

#include "linalg/vectors.hpp"
#include "methods/line.hpp"
#include "walk/walk_corpus.hpp"

namespace n2v {

constexpr std::uint32_t no_vector = UINT32_MAX;

// Vectors that are not to move: rows[node] of `vectors`, unless that is `no_vector`.
struct KnownVectors {
  const Vectors& vectors;
  std::span<const std::uint32_t> rows;

  [[nodiscard]] bool has(Node node) const { return rows[node] != no_vector; }
};

// Trains the nodes that have no known vector, around those that do. The other rows of the result only
// approximate the known ones. With `line_order`, the known vectors are LINE's, and the new ones follow it.
Embedded extend(const Graph& graph, const KnownVectors& known, std::optional<LineOrder> line_order,
                const WalkOptions& walks, TrainingOptions options, Execution& execution);

// The same for vectors of `embed` or ProNE. Like theirs, a new vector ends as a mean over its neighbours, and
// at the length that they all have.
Embedded extend_smoothed(const Graph& graph, const KnownVectors& known, bool one_way,
                         const WalkOptions& walks, const TrainingOptions& options, Execution& execution);

}  // namespace n2v
