#include "train/typical_row.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace n2v {

using namespace simd;

void RowSums::add(const Lanes* row) {
  u32x4 squares{};
  for (std::size_t at = 0; at < values_.size() / 2; ++at) {
    values_[2 * at] += (i32x4)zip_low(row[at], row[at]) >> 16;
    values_[2 * at + 1] += (i32x4)zip_high(row[at], row[at]) >> 16;
    squares += dot_pairs(row[at], row[at]) >> 8;
  }
  squares_ += std::uint64_t{squares[0]} + squares[1] + squares[2] + squares[3];
  ++count_;
}

void RowSums::take(RowSums& other) {
  for (std::size_t at = 0; at < values_.size(); ++at)
    values_[at] += std::exchange(other.values_[at], i32x4{});
  squares_ += std::exchange(other.squares_, 0);
  count_ += std::exchange(other.count_, 0);
}

TypicalRow::TypicalRow(std::uint32_t width) : block_(4 * width), panel_(width), direction_(width) {
  panel_.pack(block_.data(), 4);
}

void TypicalRow::set(RowSums& sums) {
  if (sums.count_ == 0) return;
  const auto mean = [&](std::size_t at) {
    return static_cast<float>(sums.values_[at / 4][at % 4]) / sums.count_;
  };
  const std::size_t size = 8 * direction_.size();
  float squares = 0;
  for (std::size_t at = 0; at < size; ++at) squares += mean(at) * mean(at);
  const float to_unit = INT16_MAX / std::sqrt(squares + 1);
  for (std::size_t at = 0; at < size; ++at) {
    block_[at / 8][at % 8] = static_cast<std::int16_t>(mean(at));
    direction_[at / 8][at % 8] = static_cast<std::int16_t>(mean(at) * to_unit);
  }
  panel_.pack();
  squared_length_ = squares * value_unit * value_unit;
  variance_ = std::max(0.0F, static_cast<float>(sums.squares_) * 0x1p-16F / sums.count_ - squared_length_);
  sums = RowSums(direction_.size());
}

}  // namespace n2v
