#pragma once

#include <span>
#include <vector>

#include "train/kernel.hpp"
#include "train/model.hpp"

namespace n2v {

// What one chunk wants to add to the model. A row may be listed many times.
struct Updates {
  std::vector<Model::Row> rows;  // A multiple of four.
  std::vector<Load> loads;
  std::vector<Lanes> changes;
  std::size_t input_count = 0;  // The rows of inputs come first, and then those of targets.
  float prediction = 0;         // The mean σ of negative examples.
  Loss loss;

  // Appends about `count` of the input or the target rows, each drawn in proportion to its part in
  // negative examples.
  void sample(bool inputs, double count, Random random, const Model& model,
              std::vector<const Lanes*>& out) const;

  // Makes room for a change to each of `rows`.
  void allocate(std::uint32_t width);

  // Where the changes from rows[first] onwards go.
  Change from(std::size_t first, std::uint32_t width) {
    return {changes.data() + first * width, loads.data() + first / 4};
  }
};

}  // namespace n2v
