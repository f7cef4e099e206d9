#include "linalg/shortlist.hpp"

#include <cstdint>
#include <utility>

#include "runtime/random.hpp"

namespace n2v {
namespace {

// Whether `a` ranks before `b`. It has no branch.
[[gnu::always_inline]] inline bool is_ahead(const Match& a, const Match& b) {
  const auto tie_break = [](const Match& match) { return std::uint64_t{match.query} << 32 | match.row; };
  const int higher = a.score > b.score ? 1 : 0;
  const int level = a.score == b.score ? 1 : 0;
  return (higher | (level & (tie_break(a) < tie_break(b) ? 1 : 0))) != 0;
}

// The step of quickselect and quicksort: puts a random match in its place, with the better ones before it,
// and returns that place. It has no branch on the matches, which makes it quicker than the standard
// library's, whose time goes on mispredictions.
std::size_t split_at_pivot(std::span<Match> matches) {
  std::swap(matches[Random(matches.size()).below(matches.size())], matches.back());
  const Match pivot = matches.back();
  Match* place = matches.data();
  for (Match& match : matches.first(matches.size() - 1)) {
    const int better = is_ahead(match, pivot) ? 1 : 0;
    std::swap(match, *place);
    place += better;
  }
  std::swap(*place, matches.back());
  return place - matches.data();
}

void sort_matches(std::span<Match> matches) {
  while (matches.size() > 1) {
    const std::size_t place = split_at_pivot(matches);
    sort_matches(matches.first(place));
    matches = matches.subspan(place + 1);
  }
}

}  // namespace

void Shortlist::add(const Match& match) {
  matches_[size_] = match;
  size_ += is_ahead(match, floor_) ? 1 : 0;
  if (size_ == matches_.size()) prune();
}

void Shortlist::prune() {
  if (size_ <= top_) return;
  for (std::size_t begin = 0, end = size_; begin < top_;) {
    const std::size_t place = begin + split_at_pivot(std::span(matches_).subspan(begin, end - begin));
    if (place < top_) {
      begin = place + 1;
    } else {
      end = place;
    }
  }
  size_ = top_;
  floor_ = matches_[top_ - 1];
}

void Shortlist::absorb(const Shortlist& other) {
  for (std::size_t at = 0; at < other.size_; ++at) offer(other.matches_[at]);
}

std::span<const Match> Shortlist::best() {
  prune();
  return {matches_.data(), size_};
}

std::span<const Match> Shortlist::ranked() {
  const std::span<Match> kept(matches_.data(), best().size());
  sort_matches(kept);
  return kept;
}

}  // namespace n2v
