#include "linalg/lbfgs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "linalg/dense.hpp"

namespace n2v {

Lbfgs::Lbfgs(const std::vector<float>& start, float tolerance)
    : tolerance_(tolerance),
      value_(std::numeric_limits<double>::infinity()),
      trial_(start),
      best_(start),
      gradient_(start.size()),
      direction_(start.size()),
      moves_(zero_vectors(memory, start.size())),
      changes_(moves_) {}

void Lbfgs::advance(double value, std::span<const float> gradient) {
  if (value <= value_ + 1e-4 * step_ * slope_) {
    remember(gradient);
    value_ = value;
    best_ = trial_;
    std::ranges::copy(gradient, gradient_.begin());
    done_ = std::ranges::all_of(gradient, [&](float part) { return std::abs(part) <= tolerance_; });
    choose_direction();
    step_ = 1;
  } else {
    step_ /= 4;
    // What is left to gain is lost in the rounding of the value.
    done_ = !(-step_ * slope_ > 1e-9 * value_);
  }
  trial_ = best_;
  add_scaled(trial_, step_, direction_);
}

void Lbfgs::remember(std::span<const float> gradient) {
  const float curvature = step_ * (dot(direction_, gradient) - slope_);
  if (!(curvature > 0)) return;
  const std::size_t slot = pairs_++ % memory;
  curvatures_[slot] = curvature;
  std::ranges::transform(trial_, best_, writable_row(moves_, slot).begin(), std::minus());
  std::ranges::transform(gradient, gradient_, writable_row(changes_, slot).begin(), std::minus());
}

// The two-loop recursion: Nocedal and Wright, algorithm 7.4.
void Lbfgs::choose_direction() {
  direction_ = gradient_;
  scale(direction_, -1);
  const std::size_t oldest = pairs_ - std::min(pairs_, memory);
  std::array<float, memory> shares{};
  for (std::size_t pair = pairs_; pair-- > oldest;) {
    const std::size_t slot = pair % memory;
    shares[slot] = dot(moves_.row(slot), direction_) / curvatures_[slot];
    add_scaled(direction_, -shares[slot], changes_.row(slot));
  }
  if (pairs_ > 0) {
    const std::size_t slot = (pairs_ - 1) % memory;
    scale(direction_, curvatures_[slot] / dot(changes_.row(slot), changes_.row(slot)));
  }
  for (std::size_t pair = oldest; pair < pairs_; ++pair) {
    const std::size_t slot = pair % memory;
    const float share = dot(changes_.row(slot), direction_) / curvatures_[slot];
    add_scaled(direction_, shares[slot] - share, moves_.row(slot));
  }
  slope_ = dot(direction_, gradient_);
}

}  // namespace n2v
