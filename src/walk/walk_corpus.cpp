#include "walk/walk_corpus.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "runtime/permutation.hpp"
#include "runtime/stage.hpp"
#include "runtime/streams.hpp"

namespace n2v {

WalkCorpus::WalkCorpus(const Graph& graph, const WalkOptions& options, std::uint64_t seed,
                       Execution& execution, std::vector<Node> starts)
    : walker_(graph, options, execution),
      options_(options),
      starts_(std::move(starts)),
      typical_length_(options.walk_length),
      order_random_(random_stream(seed, Stream::sequence_order)),
      walk_random_(random_stream(seed, Stream::walk_steps)) {}

void WalkCorpus::make_up_for_dead_ends(Execution& execution) {
  if (!walker_.may_meet_dead_ends()) return;
  // A start's mean length is estimated from a few walks. An error only shifts work between starts.
  constexpr std::uint32_t trials = 4;
  constexpr std::uint32_t starts_at_once = Walker::most_at_once / trials;
  const std::uint32_t most_walks = UINT32_MAX / 2 / start_count();
  const Random random = walk_random_.fork(UINT64_MAX);
  std::vector<std::uint32_t> walks(start_count());
  std::vector<float> lengths(start_count());
  const Stage stage{execution, "finding dead ends"};
  stage.for_ranges(start_count(), starts_at_once, [&](std::uint32_t begin, std::uint32_t end, unsigned) {
    std::vector<Walker::Start> starts;
    for (std::uint32_t index = begin; index < end; ++index) {
      for (std::uint32_t trial = 0; trial < trials; ++trial)
        starts.push_back({start(index), random.fork(index).fork(trial)});
    }
    Sequences made;
    walker_.walk(starts, options_.walk_length, made);
    for (std::uint32_t index = begin, first = 0; index < end; ++index, first += trials) {
      lengths[index] = static_cast<float>(made.offsets[first + trials] - made.offsets[first]) / trials;
      const auto wanted = static_cast<std::uint32_t>(std::lround(options_.walk_length / lengths[index]));
      walks[index] = lengths[index] > 1 ? std::min(wanted, most_walks) : 1;
    }
  });
  stage.report(1);
  if (std::ranges::max(walks) == 1) return;
  const double steps = std::inner_product(walks.begin(), walks.end(), lengths.begin(), 0.0);
  std::inclusive_scan(walks.begin(), walks.end(), walks.begin());
  last_walks_ = std::move(walks);
  typical_length_ = steps / pass_size();
}

std::uint32_t WalkCorpus::start_of(std::uint32_t walk) const {
  return enlarged() ? std::ranges::upper_bound(last_walks_, walk) - last_walks_.begin() : walk;
}

void WalkCorpus::generate(std::uint64_t first, std::uint32_t count, Sequences& out) const {
  std::array<Walker::Start, Walker::most_at_once> starts;
  std::size_t filled = 0;
  for (std::uint64_t number = first; number < first + count; ++number) {
    const Permutation order(pass_size(), order_random_.fork(number / pass_size()));
    starts[filled++] = {start(start_of(order[number % pass_size()])), walk_random_.fork(number)};
    if (filled == starts.size() || number + 1 == first + count) {
      walker_.walk(std::span(starts).first(filled), options_.walk_length, out);
      filled = 0;
    }
  }
}

// Starts are counted exactly, and later steps in the epoch's first walks: enough of them for some 32
// visits a node. The trainer feels an error here only through its fourth root.
std::vector<float> WalkCorpus::occurrences(Execution& execution) const {
  const double steps_wanted = std::max(32.0 * node_count(), 1e5);
  const auto sample =
      std::min(size(), static_cast<std::uint64_t>(std::ceil(steps_wanted / typical_length())));
  std::vector<std::uint32_t> visits(node_count());
  std::vector<Sequences> parts(64);
  const std::uint32_t part_size = Walker::most_at_once * std::max(1U, 80 / options_.walk_length);
  for (std::uint64_t first = 0; first < sample; first += parts.size() * part_size) {
    execution.report("preparing", static_cast<double>(first) / static_cast<double>(sample));
    execution.for_each(parts.size(), [&](std::size_t part, unsigned) {
      const std::uint64_t begin = std::min(sample, first + part * part_size);
      parts[part].clear();
      generate(begin, std::min<std::uint64_t>(part_size, sample - begin), parts[part]);
    });
    for (const Sequences& walks : parts) {
      for (std::uint32_t index = 0; index < walks.size(); ++index) {
        for (const Node node : walks[index].subspan(1)) ++visits[node];
      }
    }
  }
  std::vector<float> counts(node_count());
  const double scale = static_cast<double>(size()) / static_cast<double>(sample);
  std::ranges::transform(visits, counts.begin(), [&](std::uint32_t count) { return count * scale; });
  for (std::uint32_t index = 0, before = 0; index < start_count(); ++index) {
    const std::uint32_t last = enlarged() ? last_walks_[index] : index + 1;
    counts[start(index)] += static_cast<float>(last - before) * options_.num_walks;
    before = last;
  }
  return counts;
}

}  // namespace n2v
