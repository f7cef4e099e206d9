#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "linalg/vectors.hpp"
#include "runtime/execution.hpp"

namespace n2v {

// The text that starts each row, back to back: that of row i ends at ends[i].
struct RowPrefixes {
  std::string_view text;
  std::span<const std::uint32_t> ends;
};

// One line per vector: its prefix, then its values with `separator` between them. Each value has the
// fewest digits that read back as the same float.
std::string write_text_rows(const Vectors& vectors, const RowPrefixes& prefixes, char separator,
                            Execution& execution);

}  // namespace n2v
