#include "analysis/search/coarse.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "linalg/eigen.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

// A block of this many words holds twice as many values: the first half whole, and the second in low bytes.
constexpr std::size_t block_words = 8;

// Rows that are multiplied together, so that their products fill one SIMD vector.
constexpr std::size_t rows_together = 4;

constexpr int byte_bits = 8;
constexpr float byte_step = 1 << byte_bits;
constexpr float most_steps = 127;

// |X · Q| ≤ 2¹⁵ |Q|₁, which fits in 32 bits while the query's values sum to twice this. Rounding a value no
// more than doubles it, and none can pass 16 bits.
constexpr float query_sum = 32'000;

// A sum of d products of floats is within d roundings of the truth. The other steps add fewer than this many.
constexpr float other_roundings = 64;

constexpr std::size_t rows_a_packing_task = 1024;

std::size_t words_for(std::size_t dimensions) {
  return (dimensions + 2 * block_words - 1) / (2 * block_words) * block_words;
}

// The words of four values in `first` and four in `second`, which count in steps of a byte.
simd::i32x4 words_of(const float* first, const float* second) {
  const simd::i32x4 low = simd::nearest(simd::load(second)) & 0xff;
  // The high byte is rounded with the low one in place, so that the word is within half a step.
  const simd::i32x4 high =
      simd::nearest(simd::load(first) - __builtin_convertvector(low, simd::f32x4) / byte_step);
  return high * (1 << byte_bits) + low;
}

}  // namespace

CoarseVectors::Query::Query(std::span<const float> vector)
    : values_(2 * words_for(vector.size())), length_(query_sum / as_array(vector).abs().sum()) {
  const auto dimensions = static_cast<float>(vector.size());
  slack_ = std::sqrt(dimensions) / length_ / 2 +
           (dimensions + other_roundings) * std::numeric_limits<float>::epsilon();
  for (std::size_t k = 0; k < vector.size(); ++k) {
    const float value = std::rint(vector[k] * length_);
    values_[k] = static_cast<std::int16_t>(value);
    margin_ += std::abs(value) * byte_step / 2;
  }
}

double CoarseVectors::bytes_needed(const Vectors& vectors) {
  return 1.0 * (sizeof(std::int16_t) * words_for(vectors.dimensions) + sizeof(float)) * vectors.count();
}

CoarseVectors::CoarseVectors(const Vectors& vectors, std::span<const float> inverse_lengths,
                             const Stage& stage)
    : width_(words_for(vectors.dimensions)), words_(vectors.count() * width_), units_(vectors.count()) {
  stage.for_ranges(vectors.count(), rows_a_packing_task, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<float> padded(2 * width_);
    for (Row row = begin; row < end; ++row) {
      if (inverse_lengths[row] == 0) continue;
      std::ranges::copy(vectors.row(row), padded.begin());
      scale(padded, inverse_lengths[row]);
      pack(row, padded);
    }
  });
}

void CoarseVectors::pack(Row row, std::span<float> direction) {
  const float step = as_array(direction).abs().maxCoeff() / most_steps;
  units_[row] = step / byte_step;
  scale(direction, 1 / step);
  for (std::size_t k = 0; k < width_; k += block_words) {
    const float* first = &direction[2 * k];
    const float* second = first + block_words;
    const simd::i16x8 words = simd::narrow(words_of(first, second), words_of(first + 4, second + 4));
    std::memcpy(&words_[row * width_ + k], &words, sizeof words);
  }
}

[[gnu::noinline]] std::span<const Row> CoarseVectors::sift(std::span<const Row> rows, const Query& query,
                                                           float floor, std::span<Row> kept) const {
  const auto least = simd::splat<simd::f32x4>((floor - query.slack_) * query.length_);
  const auto margin = simd::splat<simd::f32x4>(query.margin_);
  const std::int16_t* const query_values = query.values_.data();
  const std::int16_t* const words = words_.data();
  const float* const units = units_.data();
  const std::size_t width = width_;
  std::size_t size = 0;
  std::size_t at = 0;
  for (; at + rows_together <= rows.size(); at += rows_together) {
    const Row* group = &rows[at];
    std::array<simd::u32x4, rows_together> sums{};
    for (std::size_t k = 0; k < width; k += block_words) {
      const auto first = simd::load<simd::i16x8>(query_values + 2 * k);
      const auto second = simd::load<simd::i16x8>(query_values + 2 * k + block_words);
      for (std::size_t r = 0; r < rows_together; ++r) {
        const auto block = simd::load<simd::i16x8>(words + group[r] * width + k);
        sums[r] += simd::dot_pairs(block, first) + simd::dot_pairs(block << byte_bits, second);
      }
    }
    const auto dots = (simd::i32x4)simd::sum_each(sums[0], sums[1], sums[2], sums[3]);
    const simd::f32x4 unit{units[group[0]], units[group[1]], units[group[2]], units[group[3]]};
    const simd::i32x4 possible = (__builtin_convertvector(dots, simd::f32x4) + margin) * unit >= least;
    if (!simd::any(possible)) continue;
    for (std::size_t r = 0; r < rows_together; ++r) {
      if (possible[r] != 0) kept[size++] = group[r];
    }
  }
  // The last few rows are kept unread.
  for (; at < rows.size(); ++at) kept[size++] = rows[at];
  return kept.first(size);
}

}  // namespace n2v
