#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "runtime/simd.hpp"

// How the trainer stores rows: as 16-bit fixed point, for which WebAssembly multiplies and adds eight
// lanes in one instruction, against four floats in two.
namespace n2v {

// Eight values of a row, each a multiple of 2^-12 in [-8, 8).
using Lanes = simd::i16x8;
constexpr float value_unit = 0x1p-12F;

// The number of Lanes in a row. It is even, and the values past `dimensions` stay zero.
constexpr std::uint32_t row_width(std::uint32_t dimensions) { return (dimensions + 15) / 16 * 2; }

// Starts to fetch each of a row's cache lines.
inline void touch_row(const Lanes* row, std::uint32_t width) {
  for (std::uint32_t at = 0; at < width; at += 4) simd::touch(row + at);
}

// Uninitialised Lanes that start on a cache line, so that a row spans no more lines than it must.
class AlignedLanes {
 public:
  explicit AlignedLanes(std::size_t size = 0)
      : size_(size), lines_(std::make_unique_for_overwrite<Line[]>((size + 3) / 4)) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Lanes* data() const { return reinterpret_cast<Lanes*>(lines_.get()); }

 private:
  struct alignas(64) Line {
    Lanes lanes[4];
  };

  std::size_t size_;
  std::unique_ptr<Line[]> lines_;
};

}  // namespace n2v
