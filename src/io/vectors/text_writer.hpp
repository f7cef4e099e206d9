#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "runtime/execution.hpp"

namespace n2v {

// The text that starts each row, back to back: that of row i ends at ends[i].
struct RowPrefixes {
  std::string_view text;
  std::span<const std::uint32_t> ends;
};

// Fills in the values of a row. Several threads call it at once.
using RowSource = std::function<void(std::size_t row, std::span<float> values)>;

// Unlike a std::string, its room is not filled with zeros first.
struct WrittenText {
  std::unique_ptr<char[]> room;
  std::size_t length = 0;
};

// One line per prefix: the prefix, then the row's values with `separator` between them. Each value has the
// fewest digits that read back as the same float.
WrittenText write_text_rows(std::size_t dimensions, const RowSource& row_at, const RowPrefixes& prefixes,
                            char separator, Execution& execution);

}  // namespace n2v
