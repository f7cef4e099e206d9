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
constexpr std::size_t rows_a_prefetch = 32;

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

// X · Q for a group of rows.
[[gnu::always_inline]] inline simd::f32x4 group_products(const std::int16_t* words, std::size_t width,
                                                         const Row* group, const std::int16_t* query) {
  std::array<simd::u32x4, rows_together> sums{};
  for (std::size_t k = 0; k < width; k += block_words) {
    const auto first = simd::load<simd::i16x8>(query + 2 * k);
    const auto second = simd::load<simd::i16x8>(query + 2 * k + block_words);
    for (std::size_t r = 0; r < rows_together; ++r) {
      const auto block = simd::load<simd::i16x8>(words + group[r] * width + k);
      sums[r] += simd::dot_pairs(block, first) + simd::dot_pairs(block << byte_bits, second);
    }
  }
  return __builtin_convertvector((simd::i32x4)simd::sum_each(sums[0], sums[1], sums[2], sums[3]),
                                 simd::f32x4);
}

}  // namespace

CoarseVectors::Query::Query(std::span<const float> vector)
    : values_(2 * words_for(vector.size())),
      unit_(std::max(as_array(vector).abs().sum() / query_sum, std::numeric_limits<float>::min())) {
  const auto dimensions = static_cast<float>(vector.size());
  slack_ = unit_ * std::sqrt(dimensions) / 2 +
           (dimensions + other_roundings) * std::numeric_limits<float>::epsilon();
  for (std::size_t k = 0; k < vector.size(); ++k) {
    const float value = std::rint(vector[k] / unit_);
    values_[k] = static_cast<std::int16_t>(value);
    margin_ += std::abs(value) * byte_step / 2;
  }
}

double CoarseVectors::bytes_needed(std::size_t count, std::size_t dimensions) {
  return 1.0 * count * (sizeof(std::int16_t) * words_for(dimensions) + sizeof(float));
}

CoarseVectors::CoarseVectors(std::size_t count, std::size_t dimensions)
    : width_(words_for(dimensions)), words_(count * width_), units_(count) {}

CoarseVectors::CoarseVectors(const Vectors& vectors, std::span<const float> inverse_lengths,
                             const Stage& stage)
    : CoarseVectors(vectors.count(), vectors.dimensions) {
  stage.for_ranges(vectors.count(), rows_a_packing_task, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<float> padded(padded_dimensions());
    for (Row row = begin; row < end; ++row) {
      std::ranges::copy(vectors.row(row), padded.begin());
      if (inverse_lengths[row] > 0) set(row, padded);
    }
  });
}

void CoarseVectors::set(Row row, std::span<float> vector) {
  scale(vector, inverse_length(vector));
  const float step = as_array(vector).abs().maxCoeff() / most_steps;
  units_[row] = step / byte_step;
  if (step == 0) return;
  scale(vector, 1 / step);
  for (std::size_t k = 0; k < width_; k += block_words) {
    const float* first = &vector[2 * k];
    const float* second = first + block_words;
    const simd::i16x8 words = simd::narrow(words_of(first, second), words_of(first + 4, second + 4));
    std::memcpy(&words_[row * width_ + k], &words, sizeof words);
  }
}

void CoarseVectors::add_to(std::span<float> sum, float factor, Row row) const {
  const auto unit = simd::splat<simd::f32x4>(factor * units_[row]);
  float* out = sum.data();
  for (const std::int16_t *words = &words_[row * width_], *end = words + width_; words < end;
       words += block_words) {
    const auto first = simd::load<simd::i16x8>(words);
    const simd::i16x8 second = first << byte_bits;
    for (const simd::i32x4 values : {simd::widen_low(first), simd::widen_high(first), simd::widen_low(second),
                                     simd::widen_high(second)}) {
      simd::store(out, simd::load(out) + unit * __builtin_convertvector(values, simd::f32x4));
      out += 4;
    }
  }
}

void CoarseVectors::prefetch(Row row) const {
  constexpr std::size_t line_words = 32;
  simd::touch(&units_[row]);
  for (std::size_t k = 0; k < width_; k += line_words) simd::touch(&words_[row * width_ + k]);
  simd::touch(&words_[(row + 1) * width_ - 1]);
}

void CoarseVectors::add_products(std::span<const Row> rows, const Query& query, std::span<float> sums) const {
  for (std::size_t first = 0; first < rows.size(); first += rows_together) {
    if (first % rows_a_prefetch == 0) {
      for (std::size_t at = first; at < std::min(rows.size(), first + rows_a_prefetch); ++at)
        prefetch(rows[at]);
    }
    // A last group that is not full repeats a row.
    const std::size_t count = std::min(rows_together, rows.size() - first);
    std::array<Row, rows_together> group{};
    for (std::size_t r = 0; r < rows_together; ++r) group[r] = rows[first + std::min(r, count - 1)];
    const simd::f32x4 products = group_products(words_.data(), width_, group.data(), query.values_.data());
    for (std::size_t r = 0; r < count; ++r) sums[first + r] += products[r] * units_[group[r]] * query.unit_;
  }
}

[[gnu::noinline]] std::span<const Row> CoarseVectors::sift(std::span<const Row> rows, const Query& query,
                                                           float floor, std::span<Row> kept) const {
  const auto least = simd::splat<simd::f32x4>((floor - query.slack_) / query.unit_);
  const auto margin = simd::splat<simd::f32x4>(query.margin_);
  const std::int16_t* const query_values = query.values_.data();
  const std::int16_t* const words = words_.data();
  const float* const units = units_.data();
  std::size_t size = 0;
  std::size_t at = 0;
  for (; at + rows_together <= rows.size(); at += rows_together) {
    const Row* group = &rows[at];
    const simd::f32x4 unit{units[group[0]], units[group[1]], units[group[2]], units[group[3]]};
    const simd::i32x4 possible =
        (group_products(words, width_, group, query_values) + margin) * unit >= least;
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
