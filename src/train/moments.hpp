#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "train/kernel.hpp"

namespace n2v {

// The mean and the spread of the model's input rows, or of its target rows, as the last round left them.
// Damping and the control variate need them.
class RowMoments {
 public:
  explicit RowMoments(std::uint32_t width);

  // Estimates them from a sample in which rows far apart are unrelated. Too small a one changes nothing.
  void estimate(std::span<const Lanes* const> sample);

  // A packed block of four copies.
  [[nodiscard]] const Lanes* packed_mean() const { return panel_.packed(0); }

  [[nodiscard]] const Lanes* mean() const { return mean_.data(); }

  // The mean as a unit vector, in multiples of 2^-15.
  [[nodiscard]] const Lanes* direction() const { return direction_.data(); }

  // Of the mean.
  [[nodiscard]] float squared_length() const { return squared_length_; }

  // The Frobenius norm of the covariance, which bounds the variance along any direction.
  [[nodiscard]] float spread() const { return spread_; }

 private:
  std::vector<simd::i32x4> sums_;
  std::vector<Lanes> mean_;
  Panel panel_;
  std::vector<Lanes> direction_;
  float squared_length_ = 0;
  float spread_ = 0;
};

struct ModelMoments {
  RowMoments inputs;
  RowMoments targets;
};

}  // namespace n2v
