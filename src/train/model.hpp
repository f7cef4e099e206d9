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

  static double bytes_needed(Node node_count, const TrainingOptions& options) {
    return node_count + Matrix::bytes_needed(node_count, options.dimensions);
  }

  [[nodiscard]] Node node_count() const { return states_.size(); }
  [[nodiscard]] std::uint32_t width() const { return width_; }

  [[nodiscard]] static Row input_row(Node node) { return 2 * node; }
  [[nodiscard]] Row target_row(Node node) const { return 2 * node + Row{!tied_}; }
  [[nodiscard]] static Node node_of(Row row) { return row / 2; }
  [[nodiscard]] static bool is_input(Row row) { return row % 2 == 0; }
  [[nodiscard]] const Lanes* operator[](Row row) const { return rows_ + std::size_t{row} * width_; }

  // Notes that a row is being trained, and returns it, or null if it is fixed. Threads may update the
  // rows of different nodes.
  Lanes* row_to_update(Row row);

  // Sets a node's vector to `values` times `scale`. Training leaves a fixed vector alone.
  void assign(Node node, std::span<const float> values, float scale, bool fixed);

  // The vectors times `scale`, with zeros for each node that no example has reached.
  [[nodiscard]] Matrix into_vectors(Execution& execution, float scale = 1) &&;

 private:
  enum class State : std::uint8_t { untouched, trained, fixed };

  Lanes* writable(Row row) { return rows_ + std::size_t{row} * width_; }

  std::uint32_t width_;
  bool tied_;
  Matrix storage_;
  Lanes* rows_;  // Into `storage_`.
  std::vector<State> states_;
};

}  // namespace n2v
