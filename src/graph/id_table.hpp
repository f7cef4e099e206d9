#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.hpp"

namespace n2v {

// Numbers ids in order of first appearance, and keeps their text exactly.
class IdTable {
 public:
  // JavaScript's Map, which finds a node by its id, holds no more than 2^24 entries.
  static constexpr Node most_ids = 16'000'000;
  static constexpr std::size_t most_bytes = 1'000'000'000;

  Node intern(std::string_view id);

  [[nodiscard]] Node size() const { return static_cast<Node>(starts_.size() - 1); }
  [[nodiscard]] std::string_view operator[](Node node) const {
    return {text_.data() + starts_[node], starts_[node + 1] - starts_[node] - 1};
  }

  // Every id in order, each followed by a NUL.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Node successor = 0;  // The node plus one, or 0 in an empty slot.
  };

  void grow();

  std::string text_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(1024);
};

}  // namespace n2v
