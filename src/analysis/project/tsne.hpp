#pragma once

#include <cstddef>
#include <functional>

#include "linalg/vectors.hpp"
#include "runtime/execution.hpp"
#include "runtime/random.hpp"

namespace n2v {

struct TsneOptions {
  double perplexity = 30;
  std::size_t iterations = 400;
  // Takes the layout after each iteration, on the thread that made the Execution.
  std::function<void(const Vectors& layout, std::size_t iteration)> on_layout;
  // A layout to go on from, with NaN for the points that are new. Empty starts from the principal components.
  Vectors start{2, {}};
};

// What `tsne` allocates for this many points, at most.
double tsne_bytes(std::size_t count, std::size_t dimensions, const TsneOptions& options, unsigned threads);

// Two coordinates for each of at least two centred points.
Vectors tsne(Vectors points, const TsneOptions& options, Random random, Execution& execution);

}  // namespace n2v
