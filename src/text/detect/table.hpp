// What every reader of a table starts from: its comments, its delimiter, its header and its columns' values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "text/detect/column.hpp"
#include "text/detect/names.hpp"
#include "text/detect/readings.hpp"

namespace n2v {

struct Table {
  static constexpr std::size_t most_sampled = 1000;  // Rows.
  static constexpr std::size_t most_judged = 64;     // Columns further right are read only when asked for.

  Dialect dialect;
  std::vector<SampleRow> comments;  // Those above the data. Each has one field: its text after the marks.
  std::vector<std::string> names;   // The header, if there is one.
  SampleRows rows;                  // The first rows of data.
  std::vector<Column> columns;      // Of those rows. There are at least three.
  std::uint64_t first_line = 1;     // Where the data starts.
  bool counted = false;             // A line above the data is a count, as in OpenKE's files of triples.
  bool of_graph = false;            // Its format is a graph's, in which other columns are mere attributes.
  std::vector<std::string> warnings;

  [[nodiscard]] std::size_t width() const;
  [[nodiscard]] std::size_t judged_width() const { return std::min(width(), most_judged); }
  [[nodiscard]] std::string name(std::size_t column) const;

  // The column that the caller chose, which must exist; and how a caller would choose a column.
  [[nodiscard]] std::size_t find(const ColumnChoice& choice) const;
  [[nodiscard]] ColumnChoice choice(std::size_t column) const;

  // The share of a column's values that pass `test`.
  [[nodiscard]] double share(std::size_t column, bool (*test)(std::string_view)) const;
  [[nodiscard]] std::vector<std::string_view> fields(std::size_t column) const;

  // For messages: `"calls"` or `column 2 ("7", …)`; and `"calls", "minutes"` or `2, 3`.
  [[nodiscard]] std::string title(std::size_t column) const;
  [[nodiscard]] std::string list(const std::vector<std::size_t>& columns) const;
};

// Whether a row has the names that a header of this kind of table would.
using KnowsHeader = bool (*)(Names);

// In delimiter.cpp. Finds the comments and the delimiter. Any header is still among the rows.
Table split_table(const Sample& sample, const ReaderOptions& options, KnowsHeader knows_header = nullptr);

// In header.cpp. Moves the header out of the rows, unless the names are known, drops what is above it, and
// fills in the columns.
Table with_header(Table table, const ReaderOptions& options, KnowsHeader knows_header);

}  // namespace n2v
