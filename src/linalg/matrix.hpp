#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

namespace n2v {

// A tall matrix of floats, a row for each node, as the methods compute with it. Unlike Vectors, it may pass
// 2 GB, its values start out unset, and each row starts on a cache line. Whoever writes a row keeps the
// padding between its last column and the next row at zero, so that kernels can work on whole lines.
class Matrix {
 public:
  static constexpr std::size_t line_floats = 16;

  static constexpr std::size_t stride_for(std::size_t columns) {
    return (columns + line_floats - 1) / line_floats * line_floats;
  }
  static double bytes_needed(std::size_t rows, std::size_t columns) {
    return 1.0 * sizeof(float) * rows * stride_for(columns);
  }

  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows),
        columns_(columns),
        lines_(std::make_unique_for_overwrite<Line[]>(rows * (stride() / line_floats))) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t stride() const { return stride_for(columns_); }

  [[nodiscard]] const float* operator[](std::size_t row) const { return data() + row * stride(); }
  float* operator[](std::size_t row) { return data() + row * stride(); }

  [[nodiscard]] std::span<const float> row(std::size_t index) const { return {(*this)[index], columns_}; }
  std::span<float> row(std::size_t index) { return {(*this)[index], columns_}; }

  [[nodiscard]] bool is_zero(std::size_t index) const {
    return std::ranges::all_of(row(index), [](float value) { return value == 0; });
  }

  // Sets a row and its padding to zero.
  void clear_row(std::size_t index) { std::fill_n((*this)[index], stride(), 0.0F); }

 private:
  struct alignas(64) Line {
    float values[line_floats];
  };

  [[nodiscard]] float* data() const { return reinterpret_cast<float*>(lines_.get()); }

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::unique_ptr<Line[]> lines_;
};

}  // namespace n2v
