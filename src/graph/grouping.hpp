#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace n2v {

// A row that has a code, such as an edge with a relation or a node with a tag.
struct Tagging {
  std::uint32_t row;
  std::uint32_t code;
  double value;
};

// Row r has the codes at [offsets[r], offsets[r + 1]), in order of first appearance.
struct Groups {
  std::vector<std::uint32_t> offsets;
  std::vector<std::uint32_t> codes;
  std::vector<double> sums;  // Of the values that each code came with in that row.
};

// Takes linear time. Rows are below `rows` and codes below `codes`.
Groups group_by_row(std::span<const Tagging> taggings, std::uint32_t rows, std::uint32_t codes);

}  // namespace n2v
