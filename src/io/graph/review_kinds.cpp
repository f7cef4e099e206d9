// Users and items are often numbered apart, each from 1, and the file does not say so. Then the two columns
// end at different numbers, and user 7 has nothing to do with item 7.
#include <algorithm>
#include <array>
#include <cmath>

#include "io/graph/review.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// How many ids below the end of a column show how densely it is filled.
constexpr std::size_t compared_ids = 64;
// A column ends early if one numbering would end like that less often than this.
constexpr double rare_ending = 1e-5;
// Standard deviations by which the ids' two degrees must agree to show one numbering.
constexpr double clear_agreement = 4;
constexpr std::size_t glanced_rows = 5000;
constexpr std::size_t negligible_gaps = 50;  // One in this many.
// With more loops than this by chance, a file that has hardly any has banned them.
constexpr double sure_loops = 25;

using Degrees = std::array<std::uint32_t, 2>;  // As a source, and as a target.

// The degrees of the ids that are numbers, in the order of the numbers.
struct Numbering {
  std::vector<double> numbers;
  std::vector<Degrees> degrees;

  // The position after the last id that is in this column.
  [[nodiscard]] std::size_t end_of(int side) const {
    std::size_t end = degrees.size();
    while (end > 0 && degrees[end - 1][side] == 0) --end;
    return end;
  }
  [[nodiscard]] std::size_t lacking(int side, std::size_t begin, std::size_t end) const {
    return std::count_if(degrees.begin() + begin, degrees.begin() + end,
                         [&](const Degrees& id) { return id[side] == 0; });
  }
};

// These two see every edge of the file. As functions that are called often, they get optimised.
[[gnu::noinline]] std::uint32_t count_loops(const std::vector<Node>& ends) {
  std::uint32_t loops = 0;
  for (std::size_t at = 0; at < ends.size(); at += 2) loops += ends[at] == ends[at + 1];
  return loops;
}

[[gnu::noinline]] void add_degrees(const std::vector<Node>& ends, std::vector<Degrees>& degrees) {
  for (std::size_t at = 0; at < ends.size(); ++at) ++degrees[ends[at]][at % 2];
}

Numbering in_order(const std::vector<double>& keys, const std::vector<Degrees>& degrees) {
  Numbering numbering{distinct(keys), {}};
  numbering.degrees.resize(numbering.numbers.size());
  for (std::size_t node = 0; node < keys.size(); ++node) {
    numbering.degrees[std::ranges::lower_bound(numbering.numbers, keys[node]) - numbering.numbers.begin()] =
        degrees[node];
  }
  return numbering;
}

// Whether one column has most ids up to some number, and then none.
bool ends_early(const Numbering& ids) {
  const int shorter = ids.end_of(1) < ids.end_of(0);
  const std::size_t end = ids.end_of(shorter);
  const std::size_t beyond = ids.degrees.size() - end;
  // A graph of one kind may number its sources first. Then the other column has every number after them, and
  // lacks the sources that are never targets. Items that were numbered apart have gaps in both stretches, or
  // in neither.
  const bool unbroken = end > 0 && ids.numbers.back() - ids.numbers[end - 1] == static_cast<double>(beyond);
  if (unbroken && negligible_gaps * ids.lacking(1 - shorter, 0, end) > beyond) return false;
  const std::size_t compared = std::min(end, compared_ids);
  const std::size_t lacking = ids.lacking(shorter, end - compared, end);
  // The chance that, of the ids that the column lacks, `beyond` would be the very last.
  double chance = 1;
  for (std::size_t last = 1; last <= beyond; ++last)
    chance *= static_cast<double>(lacking + last) / static_cast<double>(compared + last);
  return 2 * lacking <= compared && chance < rare_ending;
}

// Whether a busy source is also a busy target, as in most graphs of one kind. Each id is compared with the
// one before it, since both users and items may be numbered from the busiest down.
bool degrees_agree(const Numbering& ids) {
  double agreement = 0;
  const std::size_t end = std::min(ids.end_of(0), ids.end_of(1));
  for (std::size_t at = 1; at < end; ++at) {
    const auto change = [&](int side) {
      return (ids.degrees[at][side] > ids.degrees[at - 1][side]) -
             (ids.degrees[at][side] < ids.degrees[at - 1][side]);
    };
    agreement += change(0) * change(1);
  }
  return agreement > clear_agreement * std::sqrt(end);
}

// Whether some rows from all over the file rule out two numberings, which spares most files a full look.
// Their columns end alike, or each has the lower number on the same side, as where an undirected edge is
// listed once.
bool looks_like_one_numbering(GraphBuilder& builder) {
  const std::size_t step = 1 + builder.kept_rows() / glanced_rows;
  std::array<double, 2> highest{};
  std::array<bool, 2> orders{};
  for (const auto& [ends, weights] : builder.edges()) {
    for (std::size_t at = 0; at < ends.size(); at += 2 * step) {
      const std::array keys{key_of(builder.ids()[ends[at]]), key_of(builder.ids()[ends[at + 1]])};
      highest = {std::max(highest[0], keys[0]), std::max(highest[1], keys[1])};
      orders[keys[0] < keys[1]] = true;
    }
  }
  return !orders[0] || !orders[1] || std::ranges::min(highest) >= 0.95 * std::ranges::max(highest);
}

}  // namespace

void review_kinds(GraphBuilder& builder, const EdgeLayout& layout, const ReaderOptions& options) {
  using enum EdgeLayout::Kinds;
  if (options.bipartite || !layout.numeric_ids || layout.kinds == one || layout.kinds == two) return;
  double loops = 0;
  for (const EdgeBlock& block : builder.edges()) loops += count_loops(block.ends);
  if (layout.kinds == likely_one && loops == 0 && looks_like_one_numbering(builder)) return;

  std::vector<double> keys(builder.ids().size());
  for (Node node = 0; node < keys.size(); ++node) keys[node] = key_of(builder.ids()[node]);
  std::vector<Degrees> degrees(keys.size());
  for (const EdgeBlock& block : builder.edges()) add_degrees(block.ends, degrees);
  double chance_loops = 0;
  std::array<double, 2> highest{};
  for (Node node = 0; node < keys.size(); ++node) {
    chance_loops += static_cast<double>(degrees[node][0]) * degrees[node][1] / builder.report.rows;
    for (const int side : {0, 1})
      highest[side] = std::max(highest[side], degrees[node][side] > 0 ? keys[node] : 0);
  }
  // User 7 meets item 7 as often as chance has it, or more often if both were numbered as they came, which
  // makes the first row a loop. Among nodes of one kind, loops are either banned or common.
  const SampleRow& first = layout.table.rows[0];
  const bool few = 3 * loops + (layout.kinds == likely_one ? sure_loops : 4) <= chance_loops;
  const bool many = loops >= 3 * chance_loops + 3 && first[layout.source] != first[layout.target];
  if (chance_loops == 0 || few || many) return;

  // Where the names or the times already suggest two kinds, any clear difference in range will do.
  const auto [shorter, longer] = std::minmax(highest[0], highest[1]);
  if (layout.kinds == likely_one || (shorter >= 0.95 * longer && longer >= 20)) {
    if (shorter == longer) return;
    const Numbering ids = in_order(keys, degrees);
    if (!ends_early(ids) || degrees_agree(ids)) return;
  }
  Readings readings(options);
  readings.add("Two kinds of node, such as users and items, each with its own numbers").bipartite = true;
  readings.add("One kind of node").bipartite = false;
  readings.ask(concat({"The same number may mean different things in the columns ",
                       layout.table.list({layout.source, layout.target}), "."}));
}

}  // namespace n2v
