#include "walk/walk_corpus.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/permutation.hpp"
#include "runtime/streams.hpp"

namespace n2v {

WalkCorpus::WalkCorpus(const Graph& graph, const WalkOptions& options, std::uint64_t seed,
                       Execution& execution, std::vector<Node> starts)
    : walker_(graph, options.p, options.q, execution),
      options_(options),
      starts_(std::move(starts)),
      order_random_(random_stream(seed, Stream::sequence_order)),
      walk_random_(random_stream(seed, Stream::walk_steps)) {}

void WalkCorpus::generate(std::uint64_t first, std::uint32_t count, Sequences& out) const {
  std::array<Walker::Start, Walker::most_at_once> starts;
  std::size_t filled = 0;
  for (std::uint64_t number = first; number < first + count; ++number) {
    const Permutation order(pass_size(), order_random_.fork(number / pass_size()));
    starts[filled++] = {start(order[number % pass_size()]), walk_random_.fork(number)};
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
  for (std::uint32_t index = 0; index < pass_size(); ++index) counts[start(index)] += options_.num_walks;
  return counts;
}

}  // namespace n2v
