#pragma once

#include <cmath>
#include <span>

namespace n2v::test {

// Pearson's chi-squared test, summed over several tables.
class ChiSquared {
 public:
  // `weights` need not sum to 1. Cells that expect fewer than 10 are pooled with the largest.
  void add(std::span<const double> counts, std::span<const double> weights) {
    double draws = 0;
    double total = 0;
    std::size_t largest = 0;
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
      draws += counts[cell];
      total += weights[cell];
      if (weights[cell] > weights[largest]) largest = cell;
    }
    if (draws == 0) return;
    double pooled_count = 0;
    double pooled_expected = 0;
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
      const double expected = draws * weights[cell] / total;
      // Pooling must not hide draws of a cell that should hardly ever be drawn.
      if (counts[cell] > expected + 6 * std::sqrt(expected) + (expected > 1e-4 ? 3 : 0)) ++impossible;
      if (expected >= 10 && cell != largest) {
        statistic_ += std::pow(counts[cell] - expected, 2) / expected;
        ++freedom;
      } else {
        pooled_count += counts[cell];
        pooled_expected += expected;
      }
    }
    statistic_ += std::pow(pooled_count - pooled_expected, 2) / pooled_expected;
  }

  // The statistic as a standard normal variable, by Wilson and Hilferty's approximation.
  [[nodiscard]] double z() const {
    const double variance = 2 / (9 * freedom);
    return (std::cbrt(statistic_ / freedom) - 1 + variance) / std::sqrt(variance);
  }

  double freedom = 0;
  int impossible = 0;

 private:
  double statistic_ = 0;
};

}  // namespace n2v::test
