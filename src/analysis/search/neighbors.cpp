#include "analysis/search/neighbors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "linalg/kmeans.hpp"
#include "linalg/shortlist.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

// Points that are searched for together. Those among them that probe the same cell share one pass over it.
constexpr std::size_t batch = 256;

// k-means finds the cells' centres in this many steps, from this many points a cell.
constexpr std::size_t kmeans_steps = 5;
constexpr std::size_t sample_per_cell = 40;

// Points in 16-bit fixed point, which WebAssembly multiplies twice as fast as floats. Each has its own unit,
// so it is within about 1e-5 of its length of where it was, however long the others are.
class PackedPoints {
 public:
  PackedPoints(const Vectors& points, std::span<const Row> rows, Execution& execution)
      : width_((points.dimensions + lanes - 1) / lanes * lanes),
        values_((rows.size() + tile) * width_),
        units_(rows.size() + tile),
        halves_(rows.size() + tile) {
    execution.for_ranges(rows.size(), batch, [&](std::size_t begin, std::size_t end, unsigned) {
      for (std::size_t at = begin; at < end; ++at) pack(at, points.row(rows[at]));
    });
  }

  // |x|² / 2. The point y nearest to x has the highest score, x·y − |y|² / 2.
  [[nodiscard]] float half_square(Row point) const { return halves_[point]; }

  // The scores of the four points from `first` on, for each of two points of `queries`.
  [[nodiscard]] std::array<simd::f32x4, 2> scores(Row first, const PackedPoints& queries,
                                                  std::array<Row, 2> pair) const {
    const std::int16_t* ours = &values_[first * width_];
    const std::int16_t* a = &queries.values_[pair[0] * width_];
    const std::int16_t* b = &queries.values_[pair[1] * width_];
    std::array<simd::u32x4, tile> with_a{}, with_b{};
    for (std::size_t k = 0; k < width_; k += lanes) {
      const auto from_a = simd::load<simd::i16x8>(a + k), from_b = simd::load<simd::i16x8>(b + k);
      for (std::size_t r = 0; r < tile; ++r) {
        const auto values = simd::load<simd::i16x8>(ours + r * width_ + k);
        with_a[r] += simd::dot_pairs(values, from_a);
        with_b[r] += simd::dot_pairs(values, from_b);
      }
    }
    const auto finish = [&](const std::array<simd::u32x4, tile>& sums, Row query) {
      const auto dots = (simd::i32x4)simd::sum_each(sums[0], sums[1], sums[2], sums[3]);
      return __builtin_convertvector(dots, simd::f32x4) * simd::load(&units_[first]) * queries.units_[query] -
             simd::load(&halves_[first]);
    };
    return {finish(with_a, pair[0]), finish(with_b, pair[1])};
  }

  static constexpr std::size_t tile = 4;

 private:
  static constexpr std::size_t lanes = 8;
  static constexpr float packed_length = 32'000;

  void pack(std::size_t at, std::span<const float> vector) {
    const float inverse = inverse_length(vector);
    if (inverse == 0) return;
    std::int32_t square = 0;
    for (std::size_t k = 0; k < vector.size(); ++k) {
      const auto value = static_cast<std::int16_t>(std::rint(vector[k] * inverse * packed_length));
      values_[at * width_ + k] = value;
      square += value * value;
    }
    units_[at] = 1 / inverse / packed_length;
    halves_[at] = static_cast<float>(square) * units_[at] * units_[at] / 2;
  }

  std::size_t width_;
  std::vector<std::int16_t> values_;  // With a spare tile of zeros at the end, as the others have.
  std::vector<float> units_, halves_;
};

// Offers the points [begin, end) to the lists of some queries: lists[slot] is that of query `base + slot`.
[[gnu::noinline]] void scan(const PackedPoints& points, Row begin, Row end, const PackedPoints& queries,
                            Row base, std::span<const Row> slots, std::span<Shortlist> lists) {
  const bool skips_self = &points == &queries;
  for (std::size_t at = 0; at < slots.size(); at += 2) {
    const std::size_t sides = std::min<std::size_t>(2, slots.size() - at);
    const std::array<Row, 2> pair{base + slots[at], base + slots[at + sides - 1]};
    for (Row first = begin; first < end; first += PackedPoints::tile) {
      const auto scores = points.scores(first, queries, pair);
      for (std::size_t side = 0; side < 2; ++side) {
        Shortlist& list = lists[pair[side] - base];
        if (side == sides || !simd::any(scores[side] >= list.floor())) continue;
        for (Row row = first; row < std::min<Row>(end, first + PackedPoints::tile); ++row) {
          if (!skips_self || row != pair[side]) list.offer({scores[side][row - first], row});
        }
      }
    }
  }
}

struct Cells {
  std::vector<Row> order;   // The rows of the input, cell by cell.
  std::vector<Row> starts;  // Where each cell begins in `order`, and where the last ends.
  std::size_t probes = 1;
  std::vector<Row> probed;  // For each row of the input, the cells nearest to it, nearest first.

  [[nodiscard]] std::size_t count() const { return starts.size() - 1; }
};

Cells divide(const Vectors& points, std::size_t candidates, Random random, const Stage& stage) {
  const auto count = static_cast<Row>(points.count());
  if (count <= candidates) return {all_rows(count), {0, count}, 1, std::vector<Row>(count)};

  const auto wanted = static_cast<std::size_t>(std::sqrt(count));
  const std::vector<Row> sample = sample_rows(count, sample_per_cell * wanted, random.fork(0));
  KMeans kmeans(points, sample, gather(points, sample_rows(count, wanted, random.fork(1)), false),
                stage.paused(0));
  kmeans.refine(kmeans_steps, stage.between(0, 0.6));

  const std::size_t probes = (kmeans.count() * candidates + count - 1) / count;
  Cells cells{std::vector<Row>(count), std::vector<Row>(kmeans.count() + 1), probes,
              std::vector<Row>(count * probes)};
  const PackedPoints centres(kmeans.centres(), all_rows(kmeans.count()), stage.execution);
  const PackedPoints queries(points, all_rows(count), stage.execution);
  const std::vector<Row> slots = all_rows(batch);
  std::vector lists(stage.execution.threads(), std::vector(batch, Shortlist(probes)));
  stage.between(0.6, 1).for_ranges(count, batch, [&](std::size_t begin, std::size_t end, unsigned thread) {
    scan(centres, 0, kmeans.count(), queries, begin, std::span(slots).first(end - begin), lists[thread]);
    for (std::size_t row = begin; row < end; ++row) {
      Shortlist& list = lists[thread][row - begin];
      std::ranges::transform(list.ranked(), &cells.probed[row * probes], &Match::row);
      list.clear();
    }
  });

  for (Row row = 0; row < count; ++row) ++cells.starts[cells.probed[row * probes] + 1];
  std::partial_sum(cells.starts.begin(), cells.starts.end(), cells.starts.begin());
  std::vector<Row> ends = cells.starts;
  for (Row row = 0; row < count; ++row) cells.order[ends[cells.probed[row * probes]]++] = row;
  return cells;
}

// One thread's working space.
class Searcher {
 public:
  Searcher(const PackedPoints& points, const Cells& cells, std::size_t top, std::size_t candidates)
      : points_(points),
        cells_(cells),
        candidates_(candidates),
        lists_(batch, Shortlist(top)),
        visitors_(cells.count() * batch),
        visitor_counts_(cells.count()) {}

  // Fills the places of the points [begin, end).
  void search(Row begin, Row end, Neighbors& found) {
    for (Row point = begin; point < end; ++point) {
      std::size_t met = 0;
      for (const Row cell : probed(point)) {
        visitors_[cell * batch + visitor_counts_[cell]++] = point - begin;
        // The cells near the middle of the data are the largest, and near to everything.
        met += cells_.starts[cell + 1] - cells_.starts[cell];
        if (met >= candidates_) break;
      }
    }
    // Near cells first: once a list is good, it turns most candidates away at a glance.
    for (const Row point : {begin, end - 1}) visit(probed(point)[0], begin);
    for (const Row cell : probed((begin + end) / 2)) visit(cell, begin);
    for (Row cell = 0; cell < cells_.count(); ++cell) visit(cell, begin);

    for (Row point = begin; point < end; ++point) {
      Shortlist& list = lists_[point - begin];
      for (std::size_t place = point * found.top; const Match& match : list.ranked()) {
        found.rows[place] = match.row;
        found.squared_distances[place++] = std::max(0.0F, 2 * (points_.half_square(point) - match.score));
      }
      list.clear();
    }
  }

 private:
  [[nodiscard]] std::span<const Row> probed(Row point) const {
    return std::span(cells_.probed).subspan(cells_.order[point] * cells_.probes, cells_.probes);
  }

  void visit(Row cell, Row base) {
    const auto slots = std::span(visitors_).subspan(cell * batch, std::exchange(visitor_counts_[cell], 0));
    // A stretch of this many points stays in the cache while every query passes over it.
    constexpr Row stretch = 96;
    const Row end = cells_.starts[cell + 1];
    for (Row begin = cells_.starts[cell]; begin < end && !slots.empty(); begin += stretch)
      scan(points_, begin, std::min(end, begin + stretch), points_, base, slots, lists_);
  }

  const PackedPoints& points_;
  const Cells& cells_;
  std::size_t candidates_;
  std::vector<Shortlist> lists_;
  std::vector<Row> visitors_;  // For each cell, the slots of the batch that probe it.
  std::vector<std::uint32_t> visitor_counts_;
};

// No more work in all than the largest exact search, until that would leave too few cells.
std::size_t usual_candidates(std::size_t count) {
  constexpr double exact_up_to = 20'000;
  constexpr double cells_probed = 12;
  return static_cast<std::size_t>(
      std::max(exact_up_to * exact_up_to / count, cells_probed * std::sqrt(count)));
}

}  // namespace

Neighbors nearest_neighbors(const Vectors& points, std::size_t top, Random random, const Stage& stage,
                            std::size_t candidates) {
  const std::size_t count = points.count();
  // A long list needs several times its length to choose from.
  candidates = std::max(candidates == 0 ? usual_candidates(count) : candidates, 4 * top);
  const Cells cells = divide(points, candidates, random, stage.between(0, 0.2));
  const PackedPoints packed(points, cells.order, stage.execution);
  Neighbors found{cells.order, top, std::vector<Row>(count * top, no_row), std::vector<float>(count * top)};
  std::vector<Searcher> searchers(stage.execution.threads(), Searcher(packed, cells, top, candidates));
  stage.between(0.2, 1).for_ranges(count, batch, [&](std::size_t begin, std::size_t end, unsigned thread) {
    searchers[thread].search(begin, end, found);
  });
  return found;
}

}  // namespace n2v
