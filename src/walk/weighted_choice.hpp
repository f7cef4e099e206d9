#pragma once

#include "runtime/random.hpp"

namespace n2v {

// Picks one of several items in proportion to their weights, in one pass.
template <class Item>
class WeightedChoice {
 public:
  explicit WeightedChoice(Random& random) : random_(random) {}

  void offer(const Item& item, double weight) {
    total_ += weight;
    if (weight > 0 && random_.uniform() * total_ <= weight) chosen_ = item;
  }

  [[nodiscard]] Item chosen() const { return chosen_; }
  [[nodiscard]] double total() const { return total_; }

 private:
  Random& random_;
  double total_ = 0;
  Item chosen_{};
};

}  // namespace n2v
