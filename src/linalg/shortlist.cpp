#include "linalg/shortlist.hpp"

#include <algorithm>

namespace n2v {
namespace {

constexpr auto ahead = [](const Match& a, const Match& b) {
  if (a.score != b.score) return a.score > b.score;
  return a.query != b.query ? a.query < b.query : a.row < b.row;
};

}  // namespace

void Shortlist::prune() {
  Match* first = matches_.data();
  std::nth_element(first, first + top_ - 1, first + size_, ahead);
  size_ = top_;
  floor_ = matches_[top_ - 1].score;
}

void Shortlist::absorb(const Shortlist& other) {
  for (std::size_t at = 0; at < other.size_; ++at) offer(other.matches_[at]);
}

std::span<const Match> Shortlist::ranked() {
  if (size_ > top_) prune();
  // A heap sort, because it is a tenth of std::sort's code and these lists are short.
  Match* first = matches_.data();
  std::partial_sort(first, first + size_, first + size_, ahead);
  return {first, size_};
}

}  // namespace n2v
