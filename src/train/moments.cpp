#include "train/moments.hpp"

#include <algorithm>
#include <cmath>

#include "train/tuning.hpp"

namespace n2v {

using namespace simd;

RowMoments::RowMoments(std::uint32_t width)
    : sums_(2 * width), mean_(width), panel_(width), direction_(width) {
  panel_.rows.assign(4, mean_.data());
  panel_.pack();
}

void RowMoments::estimate(std::span<const Lanes* const> sample) {
  if (sample.size() < 2) return;
  const std::size_t width = direction_.size();
  std::ranges::fill(sums_, i32x4{});
  for (const Lanes* row : sample) {
    for (std::size_t at = 0; at < width; ++at) {
      sums_[2 * at] += widen_low(row[at]);
      sums_[2 * at + 1] += widen_high(row[at]);
    }
  }
  const auto mean = [&](std::size_t at) {
    return __builtin_convertvector(sums_[at], f32x4) / float(sample.size());
  };
  f32x4 squares{};
  for (std::size_t at = 0; at < 2 * width; ++at) squares += mean(at) * mean(at);
  const float to_unit = INT16_MAX / std::sqrt(sum(squares) + 1);
  for (std::size_t at = 0; at < width; ++at) {
    mean_[at] = narrow(nearest(mean(2 * at)), nearest(mean(2 * at + 1)));
    direction_[at] = narrow(nearest(mean(2 * at) * to_unit), nearest(mean(2 * at + 1) * to_unit));
  }
  panel_.pack();
  squared_length_ = sum(squares) * value_unit * value_unit;

  // For independent rows a and b, the mean of ((a − mean) · (b − mean))² is the squared Frobenius norm.
  const std::size_t pairs = sample.size() / 2;
  float total = 0;
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    u32x4 products{};
    for (std::size_t at = 0; at < width; ++at) {
      products += dot_pairs(add_saturated(sample[pair][at], ~mean_[at]),
                            add_saturated(sample[pair + pairs][at], ~mean_[at]));
    }
    const float product = static_cast<std::int32_t>(sum(products)) * value_unit * value_unit;
    total += product * product;
  }
  spread_ = std::max(std::sqrt(total / pairs), tuning::spread_retention * spread_);
}

}  // namespace n2v
