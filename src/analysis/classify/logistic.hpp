#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/dense.hpp"
#include "runtime/stage.hpp"

namespace n2v {

using Label = std::uint32_t;

// The labels of each row, which may be none.
struct LabelSets {
  std::vector<std::uint32_t> offsets{0};
  std::vector<Label> labels;
  Label count = 0;  // Every label is below it.

  [[nodiscard]] std::span<const Label> of(Row row) const {
    return {labels.data() + offsets[row], offsets[row + 1] - offsets[row]};
  }

  // How many of `rows` have each label.
  [[nodiscard]] std::vector<std::uint32_t> tally(std::span<const Row> rows) const;
};

// A label's log-odds for x are weights.row(label) · x + biases[label].
struct LinearModel {
  Vectors weights;
  std::vector<float> biases;
};

// What `fit_logistic` allocates, at most.
double logistic_bytes(std::size_t rows, std::size_t dimensions, Label labels);

// One-vs-rest logistic regression on some rows. Each label minimises Σ log-loss + |w|² / 2, with a free bias:
// scikit-learn's default.
LinearModel fit_logistic(const Vectors& features, const LabelSets& labels, std::span<const Row> rows,
                         const Stage& stage);

}  // namespace n2v
