#pragma once

#include <span>
#include <vector>

#include "linalg/dense.hpp"

namespace n2v {

// The nodes that results should be like, and those that they should be unlike.
struct Seeds {
  std::vector<Row> like;
  std::vector<Row> unlike;
};

// What a search looks for: one direction, or the surroundings of each of several.
//
// Seeds that lie together are best served by their mean. Seeds that lie apart have nothing near their mean,
// so there a vector x scores a soft maximum of its cosines,
//
//   log(mean of exp(sharpness × x · seed)) / sharpness
//
// less the unlike seeds' share of all those exponentials. The seeds choose between these themselves: the
// rule wins under which each, when it is left out, ranks best by the others.
class Query {
 public:
  Query() = default;
  explicit Query(std::span<const float> vector);

  // `background` is a sample of the possible results, among which the seeds are ranked.
  Query(const Vectors& vectors, const Seeds& seeds, const Vectors& background);

  // Of length 1. No vector scores more than its highest cosine with these. There are none if the query is
  // zero.
  [[nodiscard]] const Vectors& directions() const { return like_; }

  [[nodiscard]] float similarity(std::span<const float> vector, float inverse_length) const;

 private:
  Vectors like_;
  Vectors unlike_;
  float sharpness_ = 0;  // 0 for a single direction.
};

}  // namespace n2v
