// Knowledge graphs are published as rows of three whole numbers, in several orders. Such files are often
// sorted, so the evidence is taken from rows all over the file.
#include <algorithm>
#include <array>
#include <utility>

#include "io/graph/review.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

constexpr std::size_t most_reviewed_rows = 10'000;
constexpr std::size_t fewest_reviewed_rows = 5;
// There are at least this many times as many heads, and as many tails, as relations.
constexpr std::size_t nodes_per_relation = 2;
// Fewer heads or tails than this could as well be small weights.
constexpr std::size_t fewest_nodes = 20;
// Heads and tails come from one numbering, so their highest numbers are within this factor.
constexpr double range_factor = 4;
// With fewer distinct pairs than this share, two columns are not the ends of a plain graph's edges.
constexpr double mostly_distinct = 0.9;
// Two edges of one node have the very same code at least this many times as often as its near misses suggest,
// and in this many more cases.
constexpr double exact_factor = 2;
constexpr double exact_margin = 100;

using Values = std::vector<double>;
using Triples = std::array<Values, 3>;  // The sources, the targets and the weights.

// Evenly spaced rows, with nodes for their ends.
Triples sample_triples(GraphBuilder& builder) {
  Triples triples;
  const std::size_t step = 1 + builder.kept_rows() / most_reviewed_rows;
  for (const auto& [ends, weights] : builder.edges()) {
    for (std::size_t row = 0; 2 * row < ends.size(); row += step) {
      triples[0].push_back(ends[2 * row]);
      triples[1].push_back(ends[2 * row + 1]);
      triples[2].push_back(weights.empty() ? 1 : weights[row]);
    }
  }
  return triples;
}

// The distinct numbers that the file has for these nodes.
Values ids_of(Values nodes, const IdTable& ids) {
  for (double& node : nodes) node = key_of(ids[static_cast<Node>(node)]);
  return distinct(std::move(nodes));
}

// How many ordered pairs of rows have the same key, and how many have keys that differ by 1.
std::array<double, 2> count_matches(Values keys) {
  std::sort(keys.begin(), keys.end());
  const std::size_t same = count_near(keys, keys);
  return {static_cast<double>(same - keys.size()), static_cast<double>(count_near(keys, keys, 1) - same)};
}

// A relation leads to nodes of one type: most edges to a city are "born in". A node's weights may be alike
// too, but then 4 goes with 5 nearly as well as with 4.
bool goes_with_targets(const Triples& triples, double highest_code) {
  const auto& [sources, targets, codes] = triples;
  Values endings(codes.size());
  for (std::size_t row = 0; row < codes.size(); ++row)
    endings[row] = targets[row] * (highest_code + 2) + codes[row];
  const auto [same_code, next_code] = count_matches(codes);
  const auto [same, next] = count_matches(endings);
  const double repeated_rows = count_matches(pair_keys(sources, endings))[0];
  return (same - repeated_rows - exact_margin) * next_code > exact_factor * next * same_code;
}

// Whether the weights look like relations, numbered from 0 or 1 with few gaps.
bool ends_in_relation(const Triples& triples, const Values& codes, std::size_t rows, const Table& table) {
  if (codes.size() == rows) return false;
  if (table.counted) return true;
  if (codes.back() >= 2 * static_cast<double>(codes.size())) return false;
  // Few would list edges of weight zero.
  return codes[0] == 0 || (codes.size() > 2 && goes_with_targets(triples, codes.back()));
}

// Whether the column at `position`, 0 or 1, looks like relations, while the weights look like nodes.
bool starts_with_relation(const Triples& triples, const Triples& values, std::size_t position) {
  const Values& relations = values[position];
  const Values& heads = values[1 - position];
  const Values& tails = values[2];
  if (relations.size() < 2 ||
      std::min(heads.size(), tails.size()) < std::max(nodes_per_relation * relations.size(), fewest_nodes))
    return false;
  const auto [shorter, longer] = std::minmax(heads.back(), tails.back());
  // Numbered apart from the heads, and with no pair twice, it is a plain graph of two sides.
  return longer <= range_factor * shorter &&
         (relations[0] <= heads[0] + 1 || count_near(relations, heads) > 0 ||
          share_of_distinct_pairs(triples[0], triples[1]) < mostly_distinct);
}

}  // namespace

void review_triples(GraphBuilder& builder, const EdgeLayout& layout, const ReaderOptions& options) {
  const Table& table = layout.table;
  const std::size_t weight = layout.weight.value_or(0);
  if (!layout.guessed_weights || !table.columns[weight].whole() || builder.report.rows < fewest_reviewed_rows)
    return;
  const Triples triples = sample_triples(builder);
  Triples values{ids_of(triples[0], builder.ids()), ids_of(triples[1], builder.ids()), distinct(triples[2])};
  const bool has_zeros = builder.report.dropped > 0 && !options.negatives;
  if (has_zeros) values[2].insert(values[2].begin(), 0);
  if (values[2].empty()) return;

  Readings readings(options);
  std::optional<std::size_t> doubted;
  const auto offer = [&](const EdgeColumns& columns, std::size_t relation) {
    add_reading(readings, table, columns).weighted = false;
    if (!doubted) doubted = relation;
  };
  // The fewer values a column has, the likelier it is the relation.
  for (const std::size_t column :
       values[0].size() <= values[1].size() ? std::array{0U, 1U} : std::array{1U, 0U}) {
    if (table.names.empty() && layout.numeric_ids && weight == 2 &&
        starts_with_relation(triples, values, column))
      offer({1 - column, 2, {}, column, layout.time}, column);
  }
  if (ends_in_relation(triples, values[2], triples[2].size() + builder.report.dropped, table))
    offer({layout.source, layout.target, {}, weight, layout.time}, weight);
  if (!doubted) return;
  add_reading(readings, table, layout);
  readings.ask(concat({"The numbers in ", table.title(*doubted), " could be ",
                       doubted == weight ? "weights" : "nodes", " or codes of relations."}));
}

}  // namespace n2v
