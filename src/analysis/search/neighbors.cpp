#include "analysis/search/neighbors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "linalg/kmeans.hpp"
#include "linalg/shortlist.hpp"

namespace n2v {
namespace {

// Points that are searched for together. Those among them that probe the same cell share one pass over it.
constexpr std::size_t batch = 256;

struct Cells {
  std::vector<std::vector<Row>> members;
  std::size_t probes = 1;
  std::vector<Row> probed;  // `probes` places for each point: cells, and then `no_row`.
};

// The nearest point has the highest x·y − |y|²/2, and this is the second term.
std::vector<float> half_squares(const Vectors& vectors) {
  std::vector<float> halves(vectors.count());
  for (Row row = 0; row < halves.size(); ++row) halves[row] = dot(vectors.row(row), vectors.row(row)) / 2;
  return halves;
}

Cells divide(const Vectors& points, std::size_t candidates, Random random, const Stage& stage) {
  const std::size_t count = points.count();
  const std::vector<Row> rows = all_rows(count);
  if (count <= 2 * candidates) return {{rows}, 1, std::vector<Row>(count)};

  const auto wanted = static_cast<std::size_t>(std::sqrt(count));
  const std::vector<Row> sample = sample_rows(count, 60 * wanted, random.fork(0));
  KMeans draft(points, sample, gather(points, sample_rows(count, wanted, random.fork(1)), false),
               stage.paused(0));
  draft.refine(8, stage.between(0, 0.5));
  const KMeans partition(points, rows, draft.centres(), stage.between(0.5, 0.75));

  Cells cells{std::vector<std::vector<Row>>(partition.count()), 1, {}};
  for (const Row row : rows) cells.members[partition.assignments()[row]].push_back(row);
  cells.probes = static_cast<std::size_t>(std::ceil(1.0 * partition.count() * candidates / count));
  cells.probed.assign(count * cells.probes, no_row);
  const std::vector<float> halves = half_squares(partition.centres());
  partition.scan(stage.between(0.75, 1), [&](std::size_t row, std::span<float> dots) {
    add_scaled(dots, -1, halves);
    // The cells near the middle of the data are the largest, and near to everything.
    for (std::size_t probe = 0, met = 0; probe < cells.probes && met < 2 * candidates; ++probe) {
      const auto nearest = std::ranges::max_element(dots);
      cells.probed[row * cells.probes + probe] = nearest - dots.begin();
      met += cells.members[nearest - dots.begin()].size();
      *nearest = std::numeric_limits<float>::lowest();
    }
  });
  return cells;
}

// One thread's working space.
class Searcher {
 public:
  Searcher(const Vectors& points, std::span<const float> halves, const Cells& cells, std::size_t top)
      : points_(points),
        halves_(halves),
        cells_(cells),
        panel_(points.dimensions, batch),
        scanner_(batch),
        lists_(batch, Shortlist(top)),
        visitors_(cells.members.size() * batch),
        visitor_counts_(cells.members.size()) {}

  // Fills the places of the points [begin, end), with rows of the input.
  void search(std::size_t begin, std::size_t end, Neighbors& found) {
    const auto queries = std::span(found.order).subspan(begin, end - begin);
    for (Row slot = 0; slot < queries.size(); ++slot) {
      for (const Row cell : probed(queries[slot])) visitors_[cell * batch + visitor_counts_[cell]++] = slot;
    }
    // Near cells first: once a list is good, it turns most candidates away at a glance.
    for (const Row cell : probed(queries[0])) visit(cell, queries);
    for (Row cell = 0; cell < cells_.members.size(); ++cell) visit(cell, queries);

    for (std::size_t slot = 0; slot < queries.size(); ++slot) {
      for (std::size_t place = (begin + slot) * found.top; const Match& match : lists_[slot].ranked()) {
        found.rows[place] = match.row;
        found.squared_distances[place++] = std::max(0.0F, 2 * (halves_[queries[slot]] - match.score));
      }
      lists_[slot].clear();
    }
  }

 private:
  [[nodiscard]] std::span<const Row> probed(Row point) const {
    return filled(std::span(cells_.probed).subspan(point * cells_.probes, cells_.probes));
  }

  void visit(Row cell, std::span<const Row> queries) {
    const auto slots = std::span(visitors_).subspan(cell * batch, std::exchange(visitor_counts_[cell], 0));
    if (slots.empty()) return;
    panel_.clear();
    for (const Row slot : slots) panel_.add(points_.row(queries[slot]));
    const std::vector<Row>& members = cells_.members[cell];
    scanner_.scan(points_, members, panel_, [&](std::size_t position, std::span<float> dots) {
      const Row row = members[position];
      const float half = halves_[row];
      for (std::size_t at = 0; at < dots.size(); ++at) {
        Shortlist& list = lists_[slots[at]];
        const float score = dots[at] - half;
        if (list.wants(score) && row != queries[slots[at]]) list.offer({score, row});
      }
    });
  }

  const Vectors& points_;
  std::span<const float> halves_;
  const Cells& cells_;
  Columns panel_;
  Scanner scanner_;
  std::vector<Shortlist> lists_;
  std::vector<Row> visitors_;  // For each cell, the slots of the batch that probe it.
  std::vector<std::uint32_t> visitor_counts_;
};

}  // namespace

Neighbors nearest_neighbors(const Vectors& points, std::size_t top, Random random, const Stage& stage,
                            std::size_t candidates) {
  const std::size_t count = points.count();
  const Cells cells = divide(points, candidates, random, stage.between(0, 0.15));
  const std::vector<float> halves = half_squares(points);
  std::vector<Row> order;
  for (const auto& members : cells.members) order.insert(order.end(), members.begin(), members.end());

  Neighbors found{std::move(order), top, std::vector<Row>(count * top, no_row),
                  std::vector<float>(count * top)};
  std::vector<Searcher> searchers(stage.execution.threads(), Searcher(points, halves, cells, top));
  stage.between(0.15, 1).for_ranges(count, batch, [&](std::size_t begin, std::size_t end, unsigned thread) {
    searchers[thread].search(begin, end, found);
  });
  std::vector<Row> numbers(count);
  for (Row point = 0; point < count; ++point) numbers[found.order[point]] = point;
  for (Row& row : found.rows) row = row == no_row ? no_row : numbers[row];
  return found;
}

}  // namespace n2v
