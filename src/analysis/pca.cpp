#include "analysis/pca.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/dense.hpp"
#include "runtime/random.hpp"

namespace n2v {
namespace {

// XᵀX, with rows padded to whole strips. Each strip of columns is one thread's work, so no sum is shared.
Vectors scatter_matrix(const Vectors& points, const Stage& stage) {
  constexpr std::size_t block = 256;
  const std::size_t dimensions = points.dimensions;
  const std::size_t strips = strips_for(dimensions);
  Vectors scatter = zero_vectors(dimensions, strips * strip_width);
  Vectors copies = zero_vectors(stage.execution.threads(), block * strip_width);
  std::vector<const float*> columns(dimensions);
  for (std::size_t first = 0; first < points.count(); first += block) {
    stage.report(static_cast<double>(first) / points.count());
    const std::size_t count = std::min(block, points.count() - first);
    for (std::size_t k = 0; k < dimensions; ++k) columns[k] = &points.row(first)[k];
    stage.execution.for_ranges(
        dimensions, strip_width, [&](std::size_t begin, std::size_t end, unsigned thread) {
          const auto strip = writable_row(copies, thread).first(count * strip_width);
          for (std::size_t at = 0; at < count; ++at) {
            std::ranges::copy(points.row(first + at).subspan(begin, end - begin), &strip[at * strip_width]);
          }
          multiply(columns, dimensions, strip, &scatter.values[begin], scatter.dimensions);
        });
  }
  return scatter;
}

// The leading eigenvector at right angles to `known`, by power iteration. It is zero if there is none.
std::vector<float> leading_axis(const Vectors& scatter, std::span<const float> known, Random random,
                                const Stage& stage) {
  const std::size_t dimensions = scatter.count();
  std::vector<float> axis(dimensions);
  std::vector<float> next(dimensions);
  for (float& value : next) value = static_cast<float>(random.uniform() - 0.5);
  constexpr std::size_t most_steps = 3000;
  for (std::size_t step = 0; step < most_steps; ++step) {
    stage.report(static_cast<double>(step) / most_steps);
    // Twice, because rounding leaves much of `known` behind when little else is there.
    for (int pass = 0; pass < 2; ++pass) add_scaled(next, -dot(next, known), known);
    scale(next, inverse_length(next));
    if (std::abs(dot(next, known)) > 1e-3F) return std::vector<float>(dimensions);
    add_scaled(axis, -1, next);
    const bool settled = dot(axis, axis) < 1e-12F;
    axis = next;
    if (settled) break;
    for (std::size_t k = 0; k < dimensions; ++k) next[k] = dot(scatter.row(k).first(dimensions), axis);
  }
  // An axis has no sign of its own. As in scikit-learn, its largest coordinate is made positive.
  if (std::ranges::max(axis) < -std::ranges::min(axis)) scale(axis, -1);
  return axis;
}

}  // namespace

Vectors principal_components(const Vectors& points, const Stage& stage) {
  const Vectors scatter = scatter_matrix(points, stage.between(0, 0.8));
  const auto first =
      leading_axis(scatter, std::vector<float>(points.dimensions), Random(1), stage.between(0.8, 0.9));
  const auto second = leading_axis(scatter, first, Random(2), stage.between(0.9, 1));
  Vectors layout = zero_vectors(points.count(), 2);
  for (Row row = 0; row < points.count(); ++row) {
    writable_row(layout, row)[0] = dot(points.row(row), first);
    writable_row(layout, row)[1] = dot(points.row(row), second);
  }
  return layout;
}

}  // namespace n2v
