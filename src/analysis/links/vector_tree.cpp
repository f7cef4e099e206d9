#include "analysis/links/vector_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "runtime/random.hpp"

namespace n2v {
namespace {

// Each direction is improved by a few steps of 2-means on a sample.
constexpr std::size_t steps = 3;
constexpr std::size_t sample_size = 24;

}  // namespace

VectorTree::VectorTree(const CoarseVectors& vectors, std::vector<Row> rows, const Stage& stage)
    : rows_(std::move(rows)),
      normals_(zero_vectors(std::bit_ceil((rows_.size() + largest_leaf - 1) / largest_leaf),
                            vectors.padded_dimensions())),
      thresholds_(normals_.count()) {
  std::vector<std::span<Row>> runs(2 * thresholds_.size());
  runs[1] = rows_;
  const std::size_t levels = std::countr_zero(thresholds_.size());
  for (std::size_t level = 0; level < levels; ++level) {
    const std::size_t first = 1 << level;
    stage.part(level, levels).for_ranges(first, 1, [&](std::size_t index, std::size_t, unsigned) {
      const std::size_t branch = first + index;
      const std::span<Row> run = runs[branch];
      split(vectors, branch, run);
      runs[2 * branch] = run.first(run.size() / 2);
      runs[2 * branch + 1] = run.subspan(run.size() / 2);
    });
  }
}

void VectorTree::split(const CoarseVectors& vectors, std::size_t branch, std::span<Row> rows) {
  Random random(branch);
  const std::span<float> normal = writable_row(normals_, branch);
  const auto along_normal = [&](std::span<const Row> some) {
    std::vector<float> products(some.size());
    vectors.add_products(some, CoarseVectors::Query(normal), products);
    return products;
  };
  for (const float sign : {1, -1}) vectors.add_to(normal, sign, rows[random.below(rows.size())]);
  for (std::size_t step = 0; step < steps; ++step) {
    std::array<Row, sample_size> sample{};
    for (Row& row : sample) row = rows[random.below(rows.size())];
    const std::vector<float> products = along_normal(sample);
    // Of each pair, the one that lies further along the normal adds to its far end.
    scale(normal, 0);
    for (std::size_t at = 0; at < sample_size; at += 2) {
      const float sign = products[at] >= products[at + 1] ? 1 : -1;
      vectors.add_to(normal, sign, sample[at]);
      vectors.add_to(normal, -sign, sample[at + 1]);
    }
  }

  std::vector<std::pair<float, Row>> places(rows.size());
  std::ranges::transform(along_normal(rows), rows, places.begin(),
                         [](float product, Row row) { return std::pair(product, row); });
  const auto middle = places.begin() + static_cast<std::ptrdiff_t>(rows.size() / 2);
  std::nth_element(places.begin(), middle, places.end());
  thresholds_[branch] = middle->first;
  std::ranges::transform(places, rows.begin(), &std::pair<float, Row>::second);
}

std::span<const Row> VectorTree::near(std::span<const float> query, std::size_t count) const {
  std::span<const Row> run = rows_;
  for (std::size_t branch = 1; branch < thresholds_.size() && run.size() / 2 >= count;) {
    const bool beyond = dot(normals_.row(branch), query) >= thresholds_[branch];
    run = beyond ? run.subspan(run.size() / 2) : run.first(run.size() / 2);
    branch = 2 * branch + (beyond ? 1 : 0);
  }
  return run;
}

}  // namespace n2v
