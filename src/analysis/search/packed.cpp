#include "analysis/search/packed.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/simd.hpp"

namespace n2v {
namespace {

constexpr std::size_t lanes = 8;

// Points that are multiplied together, so that their scores fill one SIMD vector.
constexpr std::size_t tile = 4;

// A vector of this length fits in 16 bits a value, and the product of two fits in 32.
constexpr float packed_length = 32'000;

std::size_t width_for(std::size_t dimensions) { return (dimensions + lanes - 1) / lanes * lanes; }

// The products of a tile of rows with each of two queries. Eight sums are as many as the registers hold.
std::array<simd::i32x4, 2> tile_products(const std::int16_t* rows, const std::int16_t* a,
                                         const std::int16_t* b, std::size_t width) {
  std::array<simd::u32x4, tile> with_a{}, with_b{};
  for (std::size_t k = 0; k < width; k += lanes) {
    const auto from_a = simd::load<simd::i16x8>(a + k), from_b = simd::load<simd::i16x8>(b + k);
    for (std::size_t r = 0; r < tile; ++r) {
      const auto values = simd::load<simd::i16x8>(rows + r * width + k);
      with_a[r] += simd::dot_pairs(values, from_a);
      with_b[r] += simd::dot_pairs(values, from_b);
    }
  }
  return {(simd::i32x4)simd::sum_each(with_a[0], with_a[1], with_a[2], with_a[3]),
          (simd::i32x4)simd::sum_each(with_b[0], with_b[1], with_b[2], with_b[3])};
}

}  // namespace

PackedPoints::PackedPoints(std::size_t count, std::size_t dimensions)
    : width_(width_for(dimensions)),
      values_((count + tile) * width_),
      units_(count + tile),
      half_squares_(count + tile),
      rows_(count) {}

double PackedPoints::bytes_needed(std::size_t count, std::size_t dimensions) {
  return 1.0 * count * (sizeof(std::int16_t) * width_for(dimensions) + 2 * sizeof(float) + sizeof(Row));
}

void PackedPoints::set(std::size_t place, const Point& point, bool normalize) {
  const float inverse = inverse_length(point.vector);
  std::int32_t square = 0;
  for (std::int16_t* out = &values_[place * width_]; const float value : point.vector) {
    const auto rounded = static_cast<std::int16_t>(std::rint(value * inverse * packed_length));
    square += rounded * rounded;
    *out++ = rounded;
  }
  const float unit = (normalize || inverse == 0 ? 1 : 1 / inverse) / packed_length;
  units_[place] = unit;
  half_squares_[place] = static_cast<float>(square) * unit * unit / 2;
  rows_[place] = point.row;
}

[[gnu::noinline]] void PackedPoints::scan(Row begin, Row end, const PackedPoints& queries,
                                          std::span<const Row> slots, std::span<Shortlist> lists) const {
  for (std::size_t at = 0; at < slots.size(); at += 2) {
    // An odd query is paired with itself.
    const std::size_t sides = std::min<std::size_t>(2, slots.size() - at);
    const std::array<Row, 2> pair{slots[at], slots[at + sides - 1]};
    for (Row first = begin; first < end; first += tile) {
      const auto products = tile_products(&values_[first * width_], &queries.values_[pair[0] * width_],
                                          &queries.values_[pair[1] * width_], width_);
      for (std::size_t side = 0; side < 2; ++side) {
        const Row slot = pair[side];
        const simd::f32x4 scores = __builtin_convertvector(products[side], simd::f32x4) *
                                       simd::load(&units_[first]) * queries.units_[slot] -
                                   simd::load(&half_squares_[first]);
        if (side == sides || !simd::any(scores >= lists[slot].floor())) continue;
        for (Row place = first; place < std::min<Row>(end, first + tile); ++place) {
          if (rows_[place] == no_row || rows_[place] != queries.rows_[slot])
            lists[slot].offer({scores[place - first], place});
        }
      }
    }
  }
}

}  // namespace n2v
