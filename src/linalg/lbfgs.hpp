#pragma once

#include <array>
#include <span>
#include <vector>

#include "linalg/vectors.hpp"

namespace n2v {

// Limited-memory BFGS with a backtracking line search, for a smooth convex function. The caller evaluates the
// function, so that many searches can advance together on one matrix product.
class Lbfgs {
 public:
  // It ends when no coordinate of the gradient exceeds `tolerance`.
  Lbfgs(const std::vector<float>& start, float tolerance);

  // Where to evaluate the function next, or the minimum once `done`.
  [[nodiscard]] std::span<const float> point() const { return done_ ? best_ : trial_; }
  [[nodiscard]] bool done() const { return done_; }

  // Takes the value and the gradient at `point`.
  void advance(double value, std::span<const float> gradient);

 private:
  static constexpr std::size_t memory = 10;

  void remember(std::span<const float> gradient);
  void choose_direction();

  float tolerance_;
  bool done_ = false;
  double value_;
  float slope_ = 0;
  float step_ = 0;
  std::vector<float> trial_, best_, gradient_, direction_;
  std::size_t pairs_ = 0;  // Remembered so far. Pair i is in row i % memory.
  Vectors moves_, changes_;
  std::array<float, memory> curvatures_{};
};

}  // namespace n2v
