#include "analysis/project/pca.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "linalg/eigen.hpp"
#include "runtime/random.hpp"

namespace n2v {
namespace {

constexpr std::size_t block = 64;
constexpr std::size_t most_runs = 16;

// Adds XᵀX to `sum`, on and above its diagonal. X has `count` rows, and is laid out as strips of `block`.
void add_upper_half(std::span<const float> strips, std::size_t count, std::size_t dimensions,
                    std::span<float> sum) {
  const std::size_t width = sum.size() / dimensions;
  std::vector<const float*> columns(dimensions);
  for (std::size_t k = 0; k < dimensions; ++k)
    columns[k] = &strips[(k - k % strip_width) * block + k % strip_width];
  for (std::size_t k = 0; k < width; k += strip_width) {
    multiply(std::span(columns).first(std::min(k + strip_width, dimensions)), strip_width,
             strips.subspan(k * block, count * strip_width), &sum[k], width);
  }
}

// Some rows of a table, each times a factor of its own, shared out in runs. Each run makes its own sums,
// which are added in order.
class Points {
 public:
  Points(const Vectors& vectors, std::span<const Row> rows, std::span<const float> factors)
      : vectors_(vectors), rows_(rows), factors_(factors), grain_(rows.size() / most_runs + block) {}

  [[nodiscard]] std::vector<float> mean(const Stage& stage) const {
    const std::vector<double> sums =
        sum_runs(vectors_.dimensions, stage,
                 [&](std::size_t first, std::size_t count, std::span<float> sum, unsigned) {
                   // Differences from the first point keep their precision when all points are far from the
                   // origin.
                   for (std::size_t at = first; at < first + count; ++at)
                     as_writable_array(sum) += point(at) - point(0);
                 });
    std::vector<float> mean(sums.size());
    std::ranges::transform(sums, mean.begin(),
                           [&](double sum) { return static_cast<float>(sum / rows_.size()); });
    as_writable_array(mean) += point(0);
    return mean;
  }

  // Σ (x − mean) (x − mean)ᵀ
  [[nodiscard]] Vectors scatter_matrix(std::span<const float> mean, const Stage& stage) const {
    const std::size_t dimensions = vectors_.dimensions;
    const std::size_t width = strips_for(dimensions) * strip_width;
    Vectors copies = zero_vectors(stage.execution.threads(), (block + 1) * width);
    const std::vector<double> sums =
        sum_runs(dimensions * width, stage,
                 [&](std::size_t first, std::size_t count, std::span<float> sum, unsigned thread) {
                   const auto strips = writable_row(copies, thread);
                   const auto centred = strips.last(width);
                   for (std::size_t at = 0; at < count; ++at) {
                     as_writable_array(centred.first(dimensions)) = point(first + at) - as_array(mean);
                     for (std::size_t k = 0; k < width; k += strip_width) {
                       std::copy_n(&centred[k], strip_width, &strips[k * block + at * strip_width]);
                     }
                   }
                   add_upper_half(strips, count, dimensions, sum);
                 });
    Vectors spread = zero_vectors(dimensions, dimensions);
    for (std::size_t k = 0; k < dimensions; ++k) {
      for (std::size_t j = k; j < dimensions; ++j) {
        writable_row(spread, k)[j] = writable_row(spread, j)[k] = static_cast<float>(sums[k * width + j]);
      }
    }
    return spread;
  }

  [[nodiscard]] Vectors along(std::span<const float> mean, std::span<const float> x_axis,
                              std::span<const float> y_axis, const Stage& stage) const {
    Vectors layout = zero_vectors(rows_.size(), 2);
    stage.for_ranges(rows_.size(), 1024, [&](std::size_t begin, std::size_t end, unsigned) {
      std::vector<float> centred(mean.size());
      for (std::size_t at = begin; at < end; ++at) {
        as_writable_array(centred) = point(at) - as_array(mean);
        writable_row(layout, at)[0] = dot(centred, x_axis);
        writable_row(layout, at)[1] = dot(centred, y_axis);
      }
    });
    return layout;
  }

 private:
  using AddBlock =
      std::function<void(std::size_t first, std::size_t count, std::span<float> sum, unsigned thread)>;

  [[nodiscard]] auto point(std::size_t at) const -> decltype(as_array({}) * 1.0F) {
    return as_array(vectors_.row(rows_[at])) * factors_[at];
  }

  [[nodiscard]] std::vector<double> sum_runs(std::size_t size, const Stage& stage,
                                             const AddBlock& add) const {
    // Every run's row starts on a vector boundary, since Eigen's rounding depends on the alignment.
    Vectors parts = zero_vectors((rows_.size() + grain_ - 1) / grain_, (size + 3) / 4 * 4);
    stage.execution.for_ranges(
        rows_.size(), grain_, [&](std::size_t begin, std::size_t end, unsigned thread) {
          for (std::size_t first = begin; first < end; first += block) {
            if (thread == 0) stage.report(static_cast<double>(first) / rows_.size());
            add(first, std::min(block, end - first), writable_row(parts, begin / grain_).first(size), thread);
          }
        });
    std::vector<double> sums(size);
    for (Row run = 0; run < parts.count(); ++run)
      std::ranges::transform(sums, parts.row(run), sums.begin(), std::plus());
    return sums;
  }

  const Vectors& vectors_;
  std::span<const Row> rows_;
  std::span<const float> factors_;
  std::size_t grain_;
};

// The leading eigenvector at right angles to `known`, by power iteration. It is zero if there is none.
std::vector<float> leading_axis(const Vectors& spread, std::span<const float> known, Random random,
                                const Stage& stage) {
  const std::size_t dimensions = spread.count();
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
    for (std::size_t k = 0; k < dimensions; ++k) next[k] = dot(spread.row(k), axis);
  }
  // An axis has no sign of its own. As in scikit-learn, its largest coordinate is made positive.
  if (std::ranges::max(axis) < -std::ranges::min(axis)) scale(axis, -1);
  return axis;
}

}  // namespace

double pca_bytes(std::size_t count, std::size_t dimensions, unsigned threads) {
  return 24.0 * count +
         4.0 * (dimensions + strip_width) * ((most_runs + 3) * dimensions + (block + 1) * threads);
}

Vectors principal_components(const Vectors& vectors, std::span<const Row> rows,
                             std::span<const float> factors, const Stage& stage) {
  const Points points(vectors, rows, factors);
  const std::vector<float> mean = points.mean(stage.between(0, 0.1));
  const Vectors spread = points.scatter_matrix(mean, stage.between(0.1, 0.8));
  const auto first =
      leading_axis(spread, std::vector<float>(mean.size()), Random(1), stage.between(0.8, 0.85));
  const auto second = leading_axis(spread, first, Random(2), stage.between(0.85, 0.9));
  return points.along(mean, first, second, stage.between(0.9, 1));
}

}  // namespace n2v
