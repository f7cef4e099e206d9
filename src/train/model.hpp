#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "runtime/execution.hpp"
#include "train/lanes.hpp"
#include "train/options.hpp"

namespace n2v {

// The rows being trained. A node's vector and its context vector lie side by side, so that one page
// look-up serves both. Under hierarchical softmax, the second row of node k is the tree's fork k.
class Model {
 public:
  using Row = std::uint32_t;

  // Vectors start as small random values, and context vectors as zero.
  Model(Node node_count, const TrainingOptions& options, Execution& execution);

  static double bytes_needed(Node node_count, const TrainingOptions& options);

  [[nodiscard]] Node node_count() const { return states_.size(); }
  [[nodiscard]] std::uint32_t dimensions() const { return dimensions_; }
  [[nodiscard]] std::uint32_t width() const { return width_; }

  [[nodiscard]] Row input_row(Node node) const { return node << shift_; }
  [[nodiscard]] Row target_row(Node node) const { return (node << shift_) + shift_; }
  [[nodiscard]] Node node_of(Row row) const { return row >> shift_; }
  [[nodiscard]] bool is_input(Row row) const { return (row & shift_) == 0; }
  [[nodiscard]] const Lanes* operator[](Row row) const { return rows_.data() + std::size_t{row} * width_; }

  // Notes that a row is being trained, and returns it, or null if it is fixed. Threads may update the
  // rows of different nodes.
  Lanes* row_to_update(Row row);

  // Sets a node's vector to `values` times `scale`. Training leaves a fixed vector alone.
  void assign(Node node, std::span<const float> values, float scale, bool fixed);

  // Whether any example has reached the node's vector.
  [[nodiscard]] bool trained(Node node) const { return states_[node] != State::untouched; }

  // Writes a node's vector, or zeros if it is untrained.
  void read(Node node, std::span<float> out) const;

 private:
  enum class State : std::uint8_t { untouched, trained, fixed };

  Lanes* writable(Row row) { return rows_.data() + std::size_t{row} * width_; }

  std::uint32_t dimensions_;
  std::uint32_t width_;
  unsigned shift_;  // Log2 of the rows a node has.
  AlignedLanes rows_;
  std::vector<State> states_;
};

}  // namespace n2v
