#pragma once

#include <cstdint>
#include <vector>

#include "train/kernel.hpp"

namespace n2v {

// Sums over a sample of rows. They are integers, so the order of the rows does not matter.
class RowSums {
 public:
  explicit RowSums(std::uint32_t width) : values_(2 * width) {}

  void add(const Lanes* row);

  // Adds the other's rows, and empties it.
  void take(RowSums& other);

 private:
  friend class TypicalRow;

  std::vector<simd::i32x4> values_;
  std::uint64_t squares_ = 0;
  std::uint32_t count_ = 0;
};

// The mean and the spread of the rows on one side of the model, as the last round left them.
class TypicalRow {
 public:
  explicit TypicalRow(std::uint32_t width);

  // Takes its values from `sums`, unless that is empty, and empties it.
  void set(RowSums& sums);

  // Packed as the first row of a block.
  [[nodiscard]] const Lanes* packed_mean() const { return panel_.packed(0); }

  // The mean as a unit vector, in multiples of 2^-15.
  [[nodiscard]] const Lanes* direction() const { return direction_.data(); }

  [[nodiscard]] float squared_length() const { return squared_length_; }

  // The mean squared distance of a row from the mean.
  [[nodiscard]] float variance() const { return variance_; }

 private:
  std::vector<Lanes> block_;
  Panel panel_;
  std::vector<Lanes> direction_;
  float squared_length_ = 0;
  float variance_ = 1;
};

}  // namespace n2v
