#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"

namespace n2v {

// The tree of hierarchical softmax, in which frequent nodes have short paths. Its leaves are the nodes, and
// its forks are numbered from zero. Each path is cut into stretches of four forks from the root down, since
// the kernel works on blocks of four rows.
class HuffmanTree {
 public:
  // Describes the stretch that ends just above a leaf or a fork.
  struct Stretch {
    std::uint32_t lowest = 0;   // Its last fork, which tells it from any other.
    std::uint32_t highest = 0;  // Its first fork.
    std::uint16_t depth = 0;    // Forks from the root to its end. Zero above the root, where there is none.
    std::uint8_t turns = 0;     // A bit for each of its forks, from the highest: 1 for right.

    [[nodiscard]] int size() const { return (depth - 1) % 4 + 1; }
  };

  explicit HuffmanTree(std::span<const float> occurrences);

  [[nodiscard]] const Stretch& above_leaf(Node node) const { return stretches_[node]; }
  [[nodiscard]] const Stretch& above_fork(std::uint32_t fork) const { return stretches_[leaves_ + fork]; }

  // Each leaf's first 32 turns, from the top bit down.
  [[nodiscard]] std::span<const std::uint32_t> codes() const { return codes_; }

 private:
  std::uint32_t leaves_;
  std::vector<Stretch> stretches_;  // Above each leaf, and then above each fork.
  std::vector<std::uint32_t> codes_;
};

}  // namespace n2v
