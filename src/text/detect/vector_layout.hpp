#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "text/records.hpp"

namespace n2v {

// Where the ids and the values lie in a text file of vectors.
struct TextLayout {
  Dialect dialect;
  char decimal_mark = '.';
  std::uint64_t last_heading_line = 0;  // Titles and the header end here, and rows follow.
  std::size_t width = 0;                // Fields in a row.
  std::size_t least_width = 0;          // Less any notes at its end, which may be empty.
  std::size_t id_column = 0;
  std::vector<std::size_t> value_columns;
  std::optional<double> promised_rows;  // From word2vec's header.
};

// Decides the layout from the start of a file. `whole` says that nothing follows `head`, and `header`
// overrides whether the first row of a table names its columns.
TextLayout detect_layout(std::string_view head, bool whole, std::optional<bool> header);

}  // namespace n2v
