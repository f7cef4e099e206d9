#include "analysis/project/pca.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "linalg/eigen.hpp"
#include "linalg/tall.hpp"
#include "runtime/random.hpp"

namespace n2v {
namespace {

constexpr std::size_t points_per_task = 1024;

// The axes are sought in a subspace of this many dimensions, which is multiplied by the scatter matrix three
// times between orthonormalisations. Each product shrinks the error of an axis by the ratio of the 17th
// variance to its own.
constexpr std::size_t subspace_dimensions = Matrix::line_floats;
constexpr std::size_t subspace_iterations = 21;
constexpr unsigned products_an_iteration = 3;

// A second axis that still overlaps the first by this much is made of rounding errors.
constexpr float most_overlap = 1e-3F;

// Some rows of a table, each times a factor of its own.
class Points {
 public:
  Points(const Vectors& vectors, std::span<const Row> rows, std::span<const float> factors)
      : vectors_(vectors), rows_(rows), factors_(factors) {}

  [[nodiscard]] std::vector<float> mean(const Stage& stage) const {
    std::vector<std::vector<float>> sums((rows_.size() + points_per_task - 1) / points_per_task);
    stage.for_ranges(rows_.size(), points_per_task, [&](std::size_t begin, std::size_t end, unsigned) {
      auto& sum = sums[begin / points_per_task] = std::vector<float>(vectors_.dimensions);
      // Differences from the first point keep their precision when all points are far from the origin.
      for (std::size_t at = begin; at < end; ++at) as_writable_array(sum) += point(at) - point(0);
    });
    std::vector<float> mean(vectors_.dimensions);
    for (const std::vector<float>& sum : sums) add_scaled(mean, 1.0F / rows_.size(), sum);
    as_writable_array(mean) += point(0);
    return mean;
  }

  // Σ (x − mean) (x − mean)ᵀ, scaled so that no product with it overflows.
  [[nodiscard]] Vectors scatter_matrix(std::span<const float> mean, const Stage& stage) const {
    const auto centred = [&](std::size_t at, std::span<float> space) {
      as_writable_array(space) = point(at) - as_array(mean);
      return space.data();
    };
    std::vector<double> sums = gram_matrix(rows_.size(), mean.size(), centred, stage);
    const double largest = std::ranges::max(sums);
    for (double& sum : sums) sum = largest > 0 ? sum / largest : 0;
    return {mean.size(), {sums.begin(), sums.end()}};
  }

  [[nodiscard]] Vectors along(std::span<const float> mean, std::span<const float> x_axis,
                              std::span<const float> y_axis, const Stage& stage) const {
    Vectors layout = zero_vectors(rows_.size(), 2);
    stage.for_ranges(rows_.size(), points_per_task, [&](std::size_t begin, std::size_t end, unsigned) {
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
  [[nodiscard]] auto point(std::size_t at) const -> decltype(as_array({}) * 1.0F) {
    return as_array(vectors_.row(rows_[at])) * factors_[at];
  }

  const Vectors& vectors_;
  std::span<const Row> rows_;
  std::span<const float> factors_;
};

// The two leading eigenvectors, by a randomised SVD. One that the matrix lacks is zero.
std::array<std::vector<float>, 2> leading_axes(const Vectors& scatter, const Stage& stage) {
  const std::size_t dimensions = scatter.dimensions;
  Matrix basis(dimensions, std::min(dimensions, subspace_dimensions));
  Matrix product(dimensions, basis.columns());
  const auto multiply = [&](const Stage& part) {
    part.report(0);
    for (std::size_t row = 0; row < dimensions; ++row) {
      product.clear_row(row);
      for (std::size_t k = 0; k < dimensions; ++k) {
        Eigen::Array<float, Matrix::line_floats, 1>::Map(product[row]) +=
            scatter.row(row)[k] * Eigen::Array<float, Matrix::line_floats, 1>::Map(basis[k]);
      }
    }
    std::swap(basis, product);
  };
  std::vector<unsigned> products(subspace_iterations, products_an_iteration);
  products.front() = products.back() = 1;
  const Stage quiet = stage.paused(0);
  find_dominant_subspace(basis, products, multiply, Random(1), quiet);
  multiply(quiet);
  rescale_singular_values(basis, 1, quiet);

  std::array<std::vector<float>, 2> axes{std::vector<float>(dimensions), std::vector<float>(dimensions)};
  for (std::size_t index = 0; index < std::min(axes.size(), dimensions); ++index) {
    std::vector<float>& axis = axes[index];
    for (std::size_t k = 0; k < dimensions; ++k) axis[k] = basis[k][index];
    // Twice, because rounding leaves much of the first axis in the second when little else is there.
    for (int pass = 0; pass < 2 && index > 0; ++pass) add_scaled(axis, -dot(axis, axes[0]), axes[0]);
    // An axis has no sign of its own. As in scikit-learn, its largest coordinate is made positive.
    scale(axis,
          std::ranges::max(axis) < -std::ranges::min(axis) ? -inverse_length(axis) : inverse_length(axis));
  }
  if (std::abs(dot(axes[0], axes[1])) > most_overlap) scale(axes[1], 0);
  return axes;
}

}  // namespace

double pca_bytes(std::size_t count, std::size_t dimensions, unsigned threads) {
  return count * (24.0 + 4.0 * dimensions / points_per_task) + tall_algebra_bytes(dimensions, threads);
}

Vectors principal_components(const Vectors& vectors, std::span<const Row> rows,
                             std::span<const float> factors, const Stage& stage) {
  const Points points(vectors, rows, factors);
  const std::vector<float> mean = points.mean(stage.between(0, 0.1));
  const Vectors spread = points.scatter_matrix(mean, stage.between(0.1, 0.8));
  const auto [first, second] = leading_axes(spread, stage.between(0.8, 0.9));
  return points.along(mean, first, second, stage.between(0.9, 1));
}

}  // namespace n2v
