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

// Keeps the best of a stream of distinct matches, in constant time each. Ties go to the lower query and row,
// so the outcome does not depend on the order of the stream.
class Shortlist {
 public:
  explicit Shortlist(std::size_t top) : top_(top), matches_(2 * top) {}

  void clear() {
    size_ = 0;
    floor_ = no_floor;
  }

  // False when a match with this score can no longer be among the best.
  [[nodiscard]] bool wants(float score) const { return score >= floor_.score; }

  [[nodiscard]] std::size_t top() const { return top_; }
  [[nodiscard]] float floor() const { return floor_.score; }

  [[gnu::always_inline]] void offer(const Match& match) {
    if (wants(match.score)) add(match);
  }

  void absorb(const Shortlist& other);

  // At most `top` matches, in an order that depends on that of the stream.
  std::span<const Match> best();

  // The same, best first.
  std::span<const Match> ranked();

 private:
  static constexpr Match no_floor{std::numeric_limits<float>::lowest(), no_row, no_row};

  void add(const Match& match);
  void prune();

  std::size_t top_;
  std::size_t size_ = 0;
  Match floor_ = no_floor;  // The worst of the best, when they were last picked.
  std::vector<Match> matches_;
};

}  // namespace n2v
