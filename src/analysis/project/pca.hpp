#pragma once

#include "linalg/dense.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// What `principal_components` allocates, at most.
double pca_bytes(std::size_t count, std::size_t dimensions, unsigned threads);

// Each point's coordinates along the two directions of greatest variance, from the points' mean. Point i is
// the vector rows[i] times factors[i], and should be no longer than about 1e9, so that squares stay finite.
Vectors principal_components(const Vectors& vectors, std::span<const Row> rows,
                             std::span<const float> factors, const Stage& stage);

}  // namespace n2v
