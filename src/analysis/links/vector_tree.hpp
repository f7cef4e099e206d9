#pragma once

#include <span>
#include <vector>

#include "analysis/search/coarse.hpp"
#include "linalg/dense.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// A rough index of some vectors, which finds a few that are near a query in logarithmic time. Each branch
// halves its rows across the line between two means.
class VectorTree {
 public:
  static constexpr std::size_t largest_leaf = 32;

  VectorTree(const CoarseVectors& vectors, std::vector<Row> rows, const Stage& stage);

  // The rows of the smallest branch on the query's way that has at least `count`, or all of them.
  [[nodiscard]] std::span<const Row> near(std::span<const float> query, std::size_t count) const;

 private:
  void split(const CoarseVectors& vectors, std::size_t branch, std::span<Row> rows);

  std::vector<Row> rows_;  // Each branch has a run of them. Branch b has the halves 2b and 2b + 1.
  Vectors normals_;
  std::vector<float> thresholds_;
};

}  // namespace n2v
