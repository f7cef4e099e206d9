#pragma once

#include <span>
#include <vector>

#include "train/kernel.hpp"
#include "train/model.hpp"
#include "train/typical_row.hpp"

namespace n2v {

// What one chunk wants to add to the model. A row may be listed many times.
struct Updates {
  std::vector<Model::Row> rows;  // A multiple of four.
  std::vector<Load> loads;
  std::vector<Lanes> changes;
  std::vector<Model::Row> sampled_inputs;  // Drawn in proportion to their part in negative examples.
  std::vector<Model::Row> sampled_targets;
  float prediction = 0;  // The mean σ of negative examples.
  Loss loss;

  // Draws a few of rows[begin, end).
  void sample(std::size_t begin, std::size_t end, Random& random, std::vector<Model::Row>& out) const;

  // Makes room for a change to each of `rows`.
  void allocate(std::uint32_t width);

  // Where the changes from rows[first] onwards go.
  Change from(std::size_t first, std::uint32_t width) {
    return {changes.data() + first * width, loads.data() + first / 4};
  }
};

// Something for each side of the model.
template <class T>
struct Sides {
  explicit Sides(std::uint32_t width) : inputs(width), targets(width) {}
  T inputs;
  T targets;
};

// Applies a round's updates to one share of the model's rows. Each row's changes are added in the
// order of the chunks, so the result does not depend on how the rows are shared out.
class Merger {
 public:
  explicit Merger(std::uint32_t width) : sampled(width) {}

  Sides<RowSums> sampled;  // Of the sampled rows in its shares, once updated.

  // Overwrites the changes to its own rows.
  void merge(std::span<Updates> round, std::uint32_t share, std::uint32_t shares, float rate,
             const Sides<TypicalRow>& typical, Model& model);

 private:
  struct Sum {
    Model::Row row;
    float error;
    Lanes* change;
  };

  std::vector<std::uint32_t> mine_;
  std::vector<Sum> sums_;
  std::vector<std::uint32_t> slots_;  // A hash table of 1 + an index into `sums_`.
};

}  // namespace n2v
