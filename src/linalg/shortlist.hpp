#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "linalg/dense.hpp"

namespace n2v {

struct Match {
  float score = 0;
  Row row = no_row;
  Row query = 0;  // For a list that several queries share.
};

// Keeps the best of a stream of matches, in constant time each. Ties go to the lower query and row, so the
// outcome does not depend on the order of the stream.
class Shortlist {
 public:
  explicit Shortlist(std::size_t top) : top_(top), matches_(2 * top) {}

  void clear() {
    size_ = 0;
    floor_ = std::numeric_limits<float>::lowest();
  }

  // False when a match with this score can no longer be among the best.
  [[nodiscard]] bool wants(float score) const { return score >= floor_; }

  [[nodiscard]] float floor() const { return floor_; }

  void offer(const Match& match) {
    if (!wants(match.score)) return;
    matches_[size_++] = match;
    if (size_ == matches_.size()) prune();
  }

  void absorb(const Shortlist& other);

  // At most `top` matches, best first.
  std::span<const Match> ranked();

 private:
  void prune();

  std::size_t top_;
  std::size_t size_ = 0;
  float floor_ = std::numeric_limits<float>::lowest();
  std::vector<Match> matches_;
};

}  // namespace n2v
