#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "linalg/vectors.hpp"

namespace n2v {

// The index of a vector. In an embedding, that is its node.
using Row = std::uint32_t;
constexpr Row no_row = std::numeric_limits<Row>::max();

// The places before the first `no_row`.
inline std::span<const Row> filled(std::span<const Row> places) {
  return {places.begin(), std::ranges::find(places, no_row)};
}

inline std::span<float> writable_row(Vectors& vectors, std::size_t row) {
  return {vectors.values.data() + row * vectors.dimensions, vectors.dimensions};
}

Vectors zero_vectors(std::size_t count, std::size_t dimensions);

// 0, 1, …, count − 1.
std::vector<Row> all_rows(std::size_t count);

float dot(std::span<const float> a, std::span<const float> b);

// sum += factor × values
void add_scaled(std::span<float> sum, float factor, std::span<const float> values);

void scale(std::span<float> values, float factor);

bool all_finite(std::span<const float> values);

// 1 / length, or 0 for the zero vector of an untrained node.
float inverse_length(std::span<const float> vector);

std::vector<float> inverse_lengths(const Vectors& vectors);

// The rows whose vectors are not zero.
std::vector<Row> trained_rows(std::span<const float> inverse_lengths);

// A copy of some rows, scaled to length 1 if `normalize`.
Vectors gather(const Vectors& vectors, std::span<const Row> rows, bool normalize);

// The reverse of `gather`: copies row i of `from` to rows[i] of `to`.
void scatter(const Vectors& from, std::span<const Row> rows, Vectors& to);

struct Standardization {
  std::vector<float> mean;
  double deviation;
};

// Subtracts the mean, and divides by one deviation for all coordinates: sqrt(variance + padding).
Standardization standardize(Vectors& vectors, double padding = 0);

// Products are taken with this many columns at a time, which fills the SIMD registers.
constexpr std::size_t strip_width = 8;

constexpr std::size_t strips_for(std::size_t columns) { return (columns + strip_width - 1) / strip_width; }

// out[r × out_step + c] += Σ_k rows[r][k × step] × strip[k × strip_width + c]
// Rows are given by address, so a selection of rows or a transpose needs no copy. In WebAssembly it is
// twice as fast as Eigen's general product.
void multiply(std::span<const float* const> rows, std::size_t step, std::span<const float> strip, float* out,
              std::size_t out_step);

// Vectors laid out as the columns of strips, to be multiplied with many others.
class Columns {
 public:
  Columns(std::size_t dimensions, std::size_t capacity);
  explicit Columns(const Vectors& vectors);

  void clear() { size_ = 0; }
  void add(std::span<const float> vector);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const float> strip(std::size_t index) const {
    return {values_.data() + index * dimensions_ * strip_width, dimensions_ * strip_width};
  }

 private:
  std::size_t dimensions_;
  std::size_t size_ = 0;
  std::vector<float> values_;
};

// One thread's working space for dot products in bulk.
class Scanner {
 public:
  using Visit = std::function<void(std::size_t position, std::span<float> dots)>;

  // `capacity` is the size of the largest Columns.
  explicit Scanner(std::size_t capacity);

  // Gives visit(position, dots) the dot products of each rows[position] with the columns' vectors, which it
  // may overwrite.
  template <class Visitor>
  void scan(const Vectors& vectors, std::span<const Row> rows, const Columns& panel, const Visitor& visit) {
    for (std::size_t first = 0; first < rows.size(); first += rows_per_tile) {
      const std::size_t count = std::min(rows_per_tile, rows.size() - first);
      const std::size_t width = multiply_tile(vectors, rows.subspan(first, count), panel);
      for (std::size_t at = 0; at < count; ++at)
        visit(first + at, std::span(dots_.data() + at * width, panel.size()));
    }
  }

 private:
  // With 128 dimensions, this many rows and a strip stay in the first-level cache.
  static constexpr std::size_t rows_per_tile = 32;

  // Returns how far apart it has put the rows' products in `dots_`.
  std::size_t multiply_tile(const Vectors& vectors, std::span<const Row> rows, const Columns& panel);

  std::vector<float> dots_;
};

}  // namespace n2v
