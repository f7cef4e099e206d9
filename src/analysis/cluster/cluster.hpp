#pragma once

#include <cstdint>
#include <vector>

#include "linalg/vectors.hpp"
#include "runtime/execution.hpp"
#include "runtime/random.hpp"

namespace n2v {

struct Clustering {
  std::vector<std::int32_t> assignments;  // 0 is the largest cluster, and −1 marks a zero vector.
  std::vector<std::uint32_t> sizes;
  double silhouette = 0;  // The mean over the clustered rows, by cosine distance.
};

// k-means++ on the normalised vectors. With a `count` of 0, it takes the count with the best silhouette.
Clustering cluster(const Vectors& vectors, std::size_t count, Random random, Execution& execution);

}  // namespace n2v
