#pragma once

#include <vector>

#include "linalg/dense.hpp"
#include "runtime/random.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// `top` places for each point, nearest first. Those that nothing fills hold `no_row`. The points are
// renumbered so that neighbours tend to lie together in memory.
struct Neighbors {
  std::vector<Row> order;  // Point i is row order[i] of the input.
  std::size_t top = 0;
  std::vector<Row> rows;
  std::vector<float> squared_distances;
};

// Each point's nearest others by Euclidean distance. The points are divided into k-means cells, and each
// looks at about `candidates` others, in the cells nearest to it. By default that is all of them up to 20,000
// points, and at least a dozen cells' worth beyond.
Neighbors nearest_neighbors(const Vectors& points, std::size_t top, Random random, const Stage& stage,
                            std::size_t candidates = 0);

}  // namespace n2v
