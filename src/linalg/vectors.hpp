#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace n2v {

// One vector per node, row-major.
struct Vectors {
  std::size_t dimensions = 1;
  std::vector<float> values;

  [[nodiscard]] std::size_t count() const { return values.size() / dimensions; }
  [[nodiscard]] std::span<const float> row(std::size_t node) const {
    return {values.data() + node * dimensions, dimensions};
  }
};

}  // namespace n2v
