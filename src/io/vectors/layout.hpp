#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "text/detect/options.hpp"
#include "text/detect/sample.hpp"

namespace n2v {

// Where the ids and the values lie in a text file of vectors.
struct TextLayout {
  Dialect dialect;
  char decimal_mark = '.';
  std::uint64_t last_heading_line = 0;  // Titles and the header end here, and rows follow.
  std::size_t width = 0;                // Fields in a row.
  std::size_t least_width = 0;          // Less any notes at its end, which may be empty.
  std::size_t id_column = 0;
  bool numbered = false;  // There is none, and the rows are the nodes 0, 1, 2 and so on.
  std::vector<std::size_t> value_columns;
  std::size_t listed = 0;  // If not 0, the one value column has a list of this length: [0.1, 0.2].
  std::optional<double> promised_rows;  // From word2vec's header.
};

TextLayout detect_vectors(const Sample& sample, const ReaderOptions& options);

// The values of a field that is a list, as JSON, Python and NumPy print it. Empty for any other field.
std::vector<std::string_view> listed_values(std::string_view field);

}  // namespace n2v
