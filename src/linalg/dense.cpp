#include "linalg/dense.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "linalg/eigen.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

// Outside this range, a sum of squares in floats may have overflowed or lost its precision.
constexpr double least_float_squares = 1e-30;
constexpr double most_float_squares = 1e30;

// The inverse of a shorter length would not fit in a float.
constexpr double least_length = 1e-37;

}  // namespace

Vectors zero_vectors(std::size_t count, std::size_t dimensions) {
  return {dimensions, std::vector<float>(count * dimensions)};
}

std::vector<Row> all_rows(std::size_t count) {
  std::vector<Row> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

float dot(std::span<const float> a, std::span<const float> b) { return (as_array(a) * as_array(b)).sum(); }

void add_scaled(std::span<float> sum, float factor, std::span<const float> values) {
  as_writable_array(sum) += factor * as_array(values);
}

void scale(std::span<float> values, float factor) { as_writable_array(values) *= factor; }

// Zero times an infinity is NaN, like any product or sum with a NaN.
bool all_finite(std::span<const float> values) { return (as_array(values) * 0.0F).sum() == 0; }

float inverse_length(std::span<const float> vector) {
  double squares = dot(vector, vector);
  if (squares < least_float_squares || squares > most_float_squares)
    squares = as_array(vector).cast<double>().square().sum();
  return squares > least_length * least_length ? static_cast<float>(1 / std::sqrt(squares)) : 0;
}

std::vector<float> inverse_lengths(const Vectors& vectors) {
  std::vector<float> inverses(vectors.count());
  for (Row row = 0; row < inverses.size(); ++row) inverses[row] = inverse_length(vectors.row(row));
  return inverses;
}

std::vector<Row> trained_rows(std::span<const float> inverse_lengths) {
  std::vector<Row> rows = all_rows(inverse_lengths.size());
  std::erase_if(rows, [&](Row row) { return inverse_lengths[row] == 0; });
  return rows;
}

Vectors gather(const Vectors& vectors, std::span<const Row> rows, bool normalize) {
  Vectors copy = zero_vectors(rows.size(), vectors.dimensions);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const auto vector = vectors.row(rows[at]);
    add_scaled(writable_row(copy, at), normalize ? inverse_length(vector) : 1, vector);
  }
  return copy;
}

void scatter(const Vectors& from, std::span<const Row> rows, Vectors& to) {
  for (std::size_t at = 0; at < rows.size(); ++at)
    as_writable_array(writable_row(to, rows[at])) = as_array(from.row(at));
}

Standardization standardize(Vectors& vectors, double padding) {
  const std::size_t count = vectors.count();
  std::vector<double> sum(vectors.dimensions);
  for (Row row = 0; row < count; ++row) {
    std::ranges::transform(sum, vectors.row(row), sum.begin(), std::plus());
  }
  std::vector<float> mean(sum.size());
  std::ranges::transform(sum, mean.begin(), [&](double total) { return static_cast<float>(total / count); });
  double squares = 0;
  for (Row row = 0; row < count; ++row) {
    add_scaled(writable_row(vectors, row), -1, mean);
    const double inverse = inverse_length(vectors.row(row));
    if (inverse > 0) squares += 1 / (inverse * inverse);
  }
  const double deviation = std::max(std::sqrt(squares / vectors.values.size() + padding), least_length);
  scale(vectors.values, static_cast<float>(1 / deviation));
  return {std::move(mean), deviation};
}

void multiply(std::span<const float* const> rows, std::size_t step, std::span<const float> strip, float* out,
              std::size_t out_step) {
  for (std::size_t first = 0; first < rows.size(); first += 4) {
    // A last group of fewer than four repeats a row, and drops the result.
    std::array<const float*, 4> group{};
    for (std::size_t r = 0; r < 4; ++r) group[r] = rows[std::min(first + r, rows.size() - 1)];
    std::array<simd::f32x4, 4> low{}, high{};
    for (std::size_t k = 0, at = 0; k < strip.size(); k += strip_width, at += step) {
      const simd::f32x4 low_columns = simd::load(&strip[k]);
      const simd::f32x4 high_columns = simd::load(&strip[k + 4]);
      for (std::size_t r = 0; r < 4; ++r) {
        low[r] += group[r][at] * low_columns;
        high[r] += group[r][at] * high_columns;
      }
    }
    for (std::size_t r = 0; r < 4; ++r) {
      if (first + r >= rows.size()) return;
      float* sums = out + (first + r) * out_step;
      simd::store(sums, simd::load(sums) + low[r]);
      simd::store(sums + 4, simd::load(sums + 4) + high[r]);
    }
  }
}

Columns::Columns(std::size_t dimensions, std::size_t capacity)
    : dimensions_(dimensions), values_(strips_for(capacity) * strip_width * dimensions) {}

Columns::Columns(const Vectors& vectors) : Columns(vectors.dimensions, vectors.count()) {
  for (Row row = 0; row < vectors.count(); ++row) add(vectors.row(row));
}

void Columns::add(std::span<const float> vector) {
  float* column = &values_[size_ / strip_width * strip_width * dimensions_ + size_ % strip_width];
  for (std::size_t k = 0; k < dimensions_; ++k) column[k * strip_width] = vector[k];
  ++size_;
}

Scanner::Scanner(std::size_t capacity) : dots_(rows_per_tile * strips_for(capacity) * strip_width) {}

std::size_t Scanner::multiply_tile(const Vectors& vectors, std::span<const Row> rows, const Columns& panel) {
  std::array<const float*, rows_per_tile> tile{};
  for (std::size_t at = 0; at < rows.size(); ++at) tile[at] = vectors.row(rows[at]).data();
  const std::size_t strips = strips_for(panel.size());
  const std::size_t width = strips * strip_width;
  std::fill_n(dots_.begin(), rows.size() * width, 0.0F);
  for (std::size_t strip = 0; strip < strips; ++strip) {
    multiply({tile.data(), rows.size()}, 1, panel.strip(strip), &dots_[strip * strip_width], width);
  }
  return width;
}

}  // namespace n2v
