#pragma once

#include <span>
#include <vector>

#include "train/model.hpp"
#include "train/moments.hpp"
#include "train/regime.hpp"
#include "train/updates.hpp"

namespace n2v {

// Adds a round's gradient steps to one share of the model's rows. Each row's changes are summed in the
// order of the chunks, so the result does not depend on how the rows are shared out.
class Merger {
 public:
  struct Damping {
    float rate;
    unsigned gain_bits;  // The changes are 2^gain_bits times too small, which kept the kernel in its range.
    const Regime& regime;
    const ModelMoments& moments;
  };

  // Overwrites the share's changes with running totals.
  void merge(std::span<const Updates> round, std::uint32_t share, const Damping& settings, Model& model);

 private:
  // One change to a row, as a link in the chain of all the round's changes to it.
  struct Sum {
    Model::Row row;
    float error;  // Of this change and the earlier ones together.
    Lanes* change;
    const Lanes* earlier;  // The row's previous change, if it has one.
    bool last;             // Once the chain is added up, this change is the row's total.
  };

  // Lists the share's changes in `sums_`, and chains those of each row.
  void link(std::span<const Updates> round, std::uint32_t share, std::uint32_t width);
  // Damps up to four rows' totals, and adds them to the model.
  static void apply(std::span<const Sum* const> sums, const Damping& settings, Model& model);

  std::vector<Sum> sums_;
  std::vector<std::uint32_t> slots_;  // A hash table of each row's last index into `sums_`.
};

}  // namespace n2v
