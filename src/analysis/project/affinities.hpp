#pragma once

#include <cstdint>
#include <vector>

#include "analysis/search/neighbors.hpp"

namespace n2v {

// t-SNE's joint probabilities, as sparse rows: p(i, j) = (p(j | i) + p(i | j)) / 2n. Each row is padded with
// zero weights to a multiple of four entries.
struct Affinities {
  std::vector<std::uint32_t> offsets;
  std::vector<Row> rows;
  std::vector<float> weights;
};

// p(j | i) is a Gaussian over i's neighbours, as wide as gives it this perplexity. Among many points,
// the far neighbours are then thinned out, and those that stay take over their weight.
Affinities joint_affinities(Neighbors neighbors, double perplexity, const Stage& stage);

}  // namespace n2v
