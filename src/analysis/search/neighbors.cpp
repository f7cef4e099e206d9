#include "analysis/search/neighbors.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/search/cell_index.hpp"

namespace n2v {
namespace {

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
  candidates =
      std::max(candidates == 0 ? usual_candidates(count) : candidates, CellIndex::fewest_candidates(top));
  const std::size_t cells = count <= candidates ? 1 : CellIndex::usual_cells(count);
  const CellIndex index(points, all_rows(count), false, cells, random, stage.between(0, 0.2));
  Neighbors found{index.order(), top, std::vector<Row>(count * top, no_row), std::vector<float>(count * top)};
  index.search([&](Row row) { return Point{points.row(row), row}; }, index.order(), top, candidates,
               stage.between(0.2, 1),
               [&](std::size_t point, std::span<const Row> places, std::span<const float> distances) {
                 std::ranges::copy(places, &found.rows[point * top]);
                 std::ranges::copy(distances, &found.squared_distances[point * top]);
               });
  return found;
}

}  // namespace n2v
