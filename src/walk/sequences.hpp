#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"

namespace n2v {

// Sequences of nodes, end to end. Sequence i is [offsets[i], offsets[i + 1]).
struct Sequences {
  std::vector<Node> nodes;
  std::vector<std::uint32_t> offsets{0};

  [[nodiscard]] std::uint32_t size() const { return offsets.size() - 1; }

  std::span<const Node> operator[](std::uint32_t index) const {
    return {nodes.data() + offsets[index], offsets[index + 1] - offsets[index]};
  }

  void push_back(std::span<const Node> sequence) {
    nodes.insert(nodes.end(), sequence.begin(), sequence.end());
    offsets.push_back(nodes.size());
  }

  void clear() {
    nodes.clear();
    offsets.resize(1);
  }
};

}  // namespace n2v
