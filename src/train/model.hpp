#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "linalg/matrix.hpp"
#include "runtime/execution.hpp"
#include "train/lanes.hpp"
#include "train/options.hpp"

namespace n2v {

// The rows being trained. A node's vector (its input row) and its context vector (its target row) lie side
// by side, so that one page look-up serves both. Under hierarchical softmax, the target row of node k is the
// tree's fork k. The two 16-bit rows fill exactly one row of floats, so the result needs no more memory.
class Model {
 public:
  using Row = std::uint32_t;

  // Vectors start as small random values, and context vectors as zero.
  Model(Node node_count, const TrainingOptions& options, Execution& execution);

  // Vectors start as the rows of `start` times `input_scale`, and context vectors as those times
  // `target_scale`, as far as the longest row allows.
  Model(Matrix start, float input_scale, float target_scale, const TrainingOptions& options,
        Execution& execution);

  static double bytes_needed(Node node_count, const TrainingOptions& options) {
    return node_count + Matrix::bytes_needed(node_count, options.dimensions);
  }

  [[nodiscard]] Node node_count() const { return states_.size(); }
  [[nodiscard]] std::uint32_t width() const { return width_; }
  [[nodiscard]] bool tied() const { return tied_; }

  [[nodiscard]] static Row input_row(Node node) { return 2 * node; }
  [[nodiscard]] Row target_row(Node node) const { return 2 * node + Row{!tied_}; }
  [[nodiscard]] static Node node_of(Row row) { return row / 2; }
  [[nodiscard]] static bool is_input(Row row) { return row % 2 == 0; }
  [[nodiscard]] const Lanes* operator[](Row row) const { return rows_ + std::size_t{row} * width_; }

  // The row, or null if it is fixed. Threads may update different rows.
  Lanes* row_to_update(Row row) {
    return any_fixed_ && is_input(row) && states_[node_of(row)] == State::fixed ? nullptr : writable(row);
  }

  // Training leaves this node's vector alone.
  void fix(Node node) {
    states_[node] = State::fixed;
    any_fixed_ = true;
  }

  void mark_trained(Node node) { states_[node] = std::max(states_[node], State::trained); }

  // The vectors times `scale`, with zeros for each node that was neither given a start nor trained.
  [[nodiscard]] Matrix into_vectors(Execution& execution, float scale = 1) &&;

 private:
  enum class State : std::uint8_t { untouched, trained, fixed };

  Lanes* writable(Row row) { return rows_ + std::size_t{row} * width_; }

  std::uint32_t width_;
  bool tied_;
  bool any_fixed_ = false;
  Matrix storage_;
  Lanes* rows_;  // Into `storage_`.
  std::vector<State> states_;
};

}  // namespace n2v
