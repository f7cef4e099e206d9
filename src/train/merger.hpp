#pragma once

#include <span>
#include <vector>

#include "train/model.hpp"
#include "train/typical_row.hpp"
#include "train/updates.hpp"

namespace n2v {

// Applies a round's updates to one share of the model's rows. Each row's changes are added in the
// order of the chunks, so the result does not depend on how the rows are shared out.
class Merger {
 public:
  // Overwrites the changes to its own rows.
  void merge(std::span<Updates> round, std::uint32_t share, std::uint32_t shares, float rate,
             const TypicalRows& typical, Model& model);

 private:
  struct Sum {
    Model::Row row;
    float error;
    Lanes* change;
  };

  void gather(std::span<Updates> round, std::uint32_t share, std::uint32_t shares, const Model& model);
  static void apply(std::span<const Sum> sums, float rate, const TypicalRows& typical, Model& model);

  std::vector<std::uint32_t> mine_;
  std::vector<Sum> sums_;             // One for each row.
  std::vector<Sum> repeats_;          // Further changes, with `row` an index into `sums_`.
  std::vector<std::uint32_t> slots_;  // A hash table of 1 + an index into `sums_`.
};

}  // namespace n2v
