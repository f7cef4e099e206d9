#include "linalg/tall.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "linalg/decompositions.hpp"
#include "linalg/dense.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

// Rows that are multiplied together, and stay in the first-level cache meanwhile.
constexpr std::size_t block_rows = 48;
constexpr std::size_t rows_per_task = 4 * block_rows;

// A Gram matrix is summed in at most this many runs of rows, which threads share and which are then added
// in order. Each run sums floats for this many rows at a time, so that rounding does not grow with the rows.
constexpr std::size_t most_runs = 16;
constexpr std::size_t rows_summed_in_floats = 32 * block_rows;

std::size_t padded(std::size_t columns) { return strips_for(columns) * strip_width; }

// Adds XᵀX to `sum`, on and above its diagonal, for up to `block_rows` rows of X from `first` on.
[[gnu::noinline]] void add_block(const RowSource& source, std::size_t first, std::size_t count,
                                 std::size_t columns, std::span<float> space,
                                 std::span<const float* const> transposed, std::span<float> sum) {
  const std::size_t width = padded(columns);
  for (std::size_t row = 0; row < count; ++row) {
    const float* const values = source(first + row, space.last(width).first(columns));
    for (std::size_t k = 0; k < width; k += strip_width)
      std::copy_n(values + k, strip_width, &space[k * block_rows + row * strip_width]);
  }
  for (std::size_t k = 0; k < width; k += strip_width) {
    multiply(transposed.first(k + strip_width), strip_width,
             space.subspan(k * block_rows, count * strip_width), &sum[k], width);
  }
}

std::vector<double> gram_of(const Matrix& matrix, const Stage& stage) {
  return gram_matrix(
      matrix.rows(), matrix.columns(), [&](std::size_t row, std::span<float>) { return matrix[row]; }, stage);
}

// matrix ← matrix × factor, where `factor` is square and lists its columns one after another.
void multiply_in_place(Matrix& matrix, std::span<const double> factor, bool upper_triangular,
                       const Stage& stage) {
  const std::size_t size = matrix.columns();
  const std::size_t stride = matrix.stride();
  const Columns columns(Vectors{size, {factor.begin(), factor.end()}});
  stage.for_ranges(matrix.rows(), rows_per_task, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<float> product(block_rows * stride);
    std::array<const float*, block_rows> rows{};
    for (std::size_t first = begin; first < end; first += block_rows) {
      const std::size_t count = std::min(block_rows, end - first);
      for (std::size_t row = 0; row < count; ++row) rows[row] = matrix[first + row];
      std::ranges::fill(product, 0.0F);
      for (std::size_t strip = 0; strip < strips_for(size); ++strip) {
        const std::size_t depth = upper_triangular ? std::min(size, (strip + 1) * strip_width) : size;
        multiply(std::span(rows).first(count), 1, columns.strip(strip).first(depth * strip_width),
                 &product[strip * strip_width], stride);
      }
      std::copy_n(product.begin(), count * stride, matrix[first]);
    }
  });
}

void fill_with_signs(Matrix& matrix, Random random, Execution& execution) {
  execution.for_ranges(matrix.rows(), rows_per_task, [&](std::size_t begin, std::size_t end, unsigned) {
    Random bits = random.fork(begin);
    for (std::size_t row = begin; row < end; ++row) {
      for (std::size_t at = 0; at < matrix.stride(); at += Matrix::line_floats) {
        const auto word = simd::splat<simd::i32x4>(static_cast<std::int32_t>(bits.next()));
        for (int part = 0; part < 4; ++part) {
          const simd::i32x4 signs = ((word & (simd::i32x4{1, 2, 4, 8} << (4 * part))) != 0) | 1;
          simd::store(matrix[row] + at + 4 * part, __builtin_convertvector(signs, simd::f32x4));
        }
      }
      std::fill(matrix[row] + matrix.columns(), matrix[row] + matrix.stride(), 0.0F);
    }
  });
}

}  // namespace

std::vector<double> gram_matrix(std::size_t rows, std::size_t columns, const RowSource& source,
                                const Stage& stage) {
  const std::size_t width = padded(columns);
  const std::size_t run_rows = (rows / most_runs / block_rows + 1) * block_rows;
  std::vector<std::vector<double>> runs((rows + run_rows - 1) / run_rows);
  stage.execution.for_ranges(rows, run_rows, [&](std::size_t begin, std::size_t end, unsigned thread) {
    std::vector<float> space((block_rows + 1) * width);  // A block as strips, and then one row.
    std::vector<const float*> transposed(width);
    for (std::size_t k = 0; k < width; ++k)
      transposed[k] = &space[(k - k % strip_width) * block_rows + k % strip_width];
    std::vector<float> sum(width * width);
    std::vector<double>& total = runs[begin / run_rows] = std::vector<double>(sum.size());
    for (std::size_t first = begin; first < end; first += block_rows) {
      add_block(source, first, std::min(block_rows, end - first), columns, space, transposed, sum);
      const std::size_t next = first + block_rows;
      if (next < end && (next - begin) % rows_summed_in_floats != 0) continue;
      std::ranges::transform(total, sum, total.begin(), std::plus());
      std::ranges::fill(sum, 0.0F);
      if (thread == 0) stage.report(static_cast<double>(first) / static_cast<double>(rows));
    }
  });
  std::vector<double> gram(columns * columns);
  for (std::size_t k = 0; k < columns; ++k) {
    for (const std::vector<double>& run : runs) {
      for (std::size_t j = k; j < columns; ++j) gram[k * columns + j] += run[k * width + j];
    }
    for (std::size_t j = 0; j < k; ++j) gram[k * columns + j] = gram[j * columns + k];
  }
  return gram;
}

double tall_algebra_bytes(std::size_t columns, unsigned threads) {
  const double width = static_cast<double>(Matrix::stride_for(columns));
  constexpr double square_matrices = 6;  // That a decomposition holds at once.
  return 8 * width * width * (most_runs + square_matrices) + 4.0 * threads * width * (width + 2 * block_rows);
}

void orthonormalize(Matrix& matrix, const Stage& stage) {
  const auto factor = inverse_cholesky_factor(gram_of(matrix, stage.between(0, 0.5)), matrix.columns());
  multiply_in_place(matrix, factor, true, stage.between(0.5, 1));
}

void rescale_singular_values(Matrix& matrix, double exponent, const Stage& stage) {
  const std::size_t size = matrix.columns();
  auto [squares, axes] = symmetric_eigenvectors(gram_of(matrix, stage.between(0, 0.3)), size);
  if (!(squares[0] > 0)) return;
  for (std::size_t axis = 0; axis < size; ++axis) {
    const double share = std::max(squares[axis] / squares[0], gram_precision);
    const double factor = std::pow(share, (exponent - 1) / 2);
    for (double& value : std::span(axes).subspan(axis * size, size)) value *= factor;
  }
  multiply_in_place(matrix, axes, false, stage.between(0.3, 1));
}

void for_each_row(Matrix& matrix, Execution& execution,
                  const std::function<void(std::size_t, std::span<float>)>& visit) {
  execution.for_ranges(matrix.rows(), rows_per_task, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t row = begin; row < end; ++row) visit(row, matrix.row(row));
  });
}

void normalize_rows(Matrix& matrix, float length, Execution& execution) {
  for_each_row(matrix, execution,
               [&](std::size_t, std::span<float> row) { scale(row, length * inverse_length(row)); });
}

void find_dominant_subspace(Matrix& basis, std::span<const unsigned> products,
                            const std::function<void(const Stage&)>& multiply, Random random,
                            const Stage& stage) {
  fill_with_signs(basis, random, stage.execution);
  for (std::size_t iteration = 0; iteration < products.size(); ++iteration) {
    const Stage part = stage.part(iteration, products.size());
    const unsigned count = products[iteration];
    for (unsigned product = 0; product < count; ++product) multiply(part.part(product, count + 1));
    orthonormalize(basis, part.part(count, count + 1));
  }
}

}  // namespace n2v
