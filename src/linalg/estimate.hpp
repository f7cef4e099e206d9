#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace n2v {

// The mean of a sample, and how far chance in its choice may have moved that.
struct Estimate {
  double mean = 0;
  double standard_error = 0;
};

inline Estimate estimate_of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  double mean = 0;
  double squares = 0;
  for (const double value : values) mean += value / count;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, std::sqrt(squares / std::max(1.0, count * (count - 1)))};
}

}  // namespace n2v
