#pragma once

#include <optional>

#include "analysis/project/tsne.hpp"

namespace n2v {

struct ProjectOptions {
  bool normalize = false;
  std::optional<TsneOptions> tsne;  // Without it, the projection is PCA.
};

// Two coordinates for each vector. Zero vectors take no part and lie at the origin, in `on_layout` too.
Vectors project(const Vectors& vectors, std::span<const float> inverse_lengths, const ProjectOptions& options,
                Random random, Execution& execution);

}  // namespace n2v
