#include "linalg/linear_map.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/decompositions.hpp"
#include "linalg/dense.hpp"
#include "linalg/tall.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

constexpr std::size_t mapped_per_task = 256;

// Takes out of `axis` its parts along the orthonormal `earlier` axes, and scales it to length 1.
void make_orthonormal(std::span<float> axis, const Vectors& axes, std::size_t earlier) {
  // A second pass removes what rounding left in the first.
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t other = 0; other < earlier; ++other)
      add_scaled(axis, -dot(axis, axes.row(other)), axes.row(other));
    scale(axis, inverse_length(axis));
  }
}

}  // namespace

Vectors mapped(const Vectors& inputs, const Vectors& map, const Stage& stage) {
  Vectors outputs = zero_vectors(inputs.count(), map.count());
  const Columns columns(map);
  const std::vector<Row> rows = all_rows(inputs.count());
  stage.for_ranges(rows.size(), mapped_per_task, [&](std::size_t begin, std::size_t end, unsigned) {
    Scanner(map.count())
        .scan(inputs, std::span(rows).subspan(begin, end - begin), columns,
              [&](std::size_t at, std::span<float> dots) {
                std::ranges::copy(dots, writable_row(outputs, begin + at).begin());
              });
  });
  return outputs;
}

Vectors transposed(const Vectors& matrix) {
  const std::size_t rows = matrix.count();
  Vectors result = zero_vectors(matrix.dimensions, rows);
  for (std::size_t at = 0; at < matrix.values.size(); ++at)
    result.values[at % matrix.dimensions * rows + at / matrix.dimensions] = matrix.values[at];
  return result;
}

std::vector<float> centre(Vectors& vectors) {
  const std::size_t count = vectors.count();
  std::vector<float> mean(vectors.dimensions);
  for (std::size_t row = 0; row < count; ++row) add_scaled(mean, 1.0F / count, vectors.row(row));
  for (std::size_t row = 0; row < count; ++row) add_scaled(writable_row(vectors, row), -1, mean);
  return mean;
}

Vectors cross_product(const Vectors& a, const Vectors& b, const Stage& stage) {
  // It is a corner of the Gram matrix of the two side by side.
  const std::size_t first_of_b = &a == &b ? 0 : a.dimensions;
  const std::size_t width = first_of_b + b.dimensions;
  require_memory(tall_algebra_bytes(width, stage.execution.threads()), "Use vectors with fewer dimensions.");
  const auto side_by_side = [&](std::size_t row, std::span<float> space) {
    std::ranges::copy(a.row(row), space.begin());
    std::ranges::copy(b.row(row), &space[first_of_b]);
    return space.data();
  };
  const std::vector<double> gram = gram_matrix(a.count(), width, side_by_side, stage);
  Vectors product = zero_vectors(b.dimensions, a.dimensions);
  for (std::size_t row = 0; row < b.dimensions; ++row)
    std::copy_n(&gram[(first_of_b + row) * width], a.dimensions, writable_row(product, row).begin());
  return product;
}

Vectors fit_map(const Vectors& inputs, const Vectors& outputs, float ridge, float prior, const Stage& stage) {
  // W = (YᵀX + ridge × prior × I) (XᵀX + ridge × I)⁻¹, and that inverse is R⁻¹R⁻ᵀ for the Cholesky factor R.
  const std::size_t size = inputs.dimensions;
  Vectors gram = cross_product(inputs, inputs, stage.part(0, 2));
  Vectors cross = cross_product(inputs, outputs, stage.part(1, 2));
  for (std::size_t k = 0; k < size; ++k) {
    gram.values[k * size + k] += ridge;
    if (k < cross.count()) cross.values[k * size + k] += ridge * prior;
  }
  const std::vector<double> inverse = inverse_cholesky_factor({gram.values.begin(), gram.values.end()}, size);
  const Vectors factor{size, {inverse.begin(), inverse.end()}};
  return mapped(mapped(cross, factor, stage.paused(1)), transposed(factor), stage.paused(1));
}

Vectors fit_rotation(const Vectors& from, const Vectors& to, const Stage& stage) {
  // With toᵀ from = U Σ Vᵀ, the answer is U Vᵀ. The symmetric matrix that has toᵀ from and its transpose off
  // its diagonal has the eigenvectors (v, u), and does not square Σ as a Gram matrix would.
  const std::size_t size = from.dimensions;
  const Vectors cross = cross_product(from, to, stage);
  std::vector<double> doubled(4 * size * size);
  for (std::size_t row = 0; row < size; ++row) {
    for (std::size_t column = 0; column < size; ++column) {
      doubled[(size + row) * 2 * size + column] = doubled[column * 2 * size + size + row] =
          cross.row(row)[column];
    }
  }
  const std::vector<double> axes = symmetric_eigenvectors(doubled, 2 * size).vectors;
  // Directions that the rows do not span have no answer. A trace of noise lets Gram-Schmidt complete them.
  constexpr double trace = 1e-6;
  Random random;
  const auto half_axes = [&](std::size_t first) {
    Vectors halves = zero_vectors(size, size);
    for (std::size_t axis = 0; axis < size; ++axis) {
      const auto half = writable_row(halves, axis);
      for (std::size_t k = 0; k < size; ++k)
        half[k] = static_cast<float>(axes[axis * 2 * size + first + k] + trace * (random.uniform() - 0.5));
      make_orthonormal(half, halves, axis);
    }
    return transposed(halves);
  };
  const Vectors right = half_axes(0);
  return mapped(half_axes(size), right, stage.paused(1));
}

}  // namespace n2v
