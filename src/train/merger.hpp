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
  // Overwrites the share's changes with running totals.
  void merge(std::span<const Updates> round, std::uint32_t share, float rate, const TypicalRows& typical,
             Model& model);

 private:
  // A change, and the error of it and of the earlier changes to its row.
  struct Sum {
    Model::Row row;
    float error;
    Lanes* change;
    const Lanes* earlier;  // The last change to the row before this one, if there is one.
    bool last;
  };

  void link(std::span<const Updates> round, std::uint32_t share, std::uint32_t width);
  static void apply(std::span<const Sum* const> sums, float rate, const TypicalRows& typical, Model& model);

  std::vector<Sum> sums_;
  std::vector<std::uint32_t> slots_;  // A hash table of each row's last index into `sums_`.
};

}  // namespace n2v
