// The rules that graphs and labels share: comments, the delimiter, titles and the header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "text/detect/names.hpp"
#include "text/detect/sample.hpp"
#include "text/detect/table_options.hpp"

namespace n2v {

struct Table {
  Dialect dialect;
  std::vector<SampleRow> comments;  // Those above the data. Each has one field: its text after the marks.
  std::vector<std::string> names;   // The header, if there is one.
  SampleRows rows;                  // The first rows of data.
  std::uint64_t first_line = 1;     // Where the data starts.
  std::vector<std::string> warnings;

  [[nodiscard]] std::size_t width() const;
  [[nodiscard]] std::string name(std::size_t column) const;

  // Whether at least half of the column's values in the first rows are numbers.
  [[nodiscard]] bool is_numeric(std::size_t column) const;

  // The column that the caller chose. It is an error if there is none such.
  [[nodiscard]] std::size_t find(const ColumnChoice& choice) const;

  // Names or positions for a message: "calls", "minutes".
  [[nodiscard]] std::string list(const std::vector<std::size_t>& columns) const;
};

// Whether a row has the names that a header of this kind of table would.
using KnowsHeader = bool (*)(Names);

// Without `knows_header`, the table has no header and no title, and its rows may differ in length.
Table detect_table(const Sample& sample, const TableOptions& options, KnowsHeader knows_header = nullptr);

// In header.cpp. Moves the header out of `table.rows`, and drops what is above it.
void detect_header(Table& table, const TableOptions& options, KnowsHeader knows_header);

// Also a number with a decimal comma.
bool is_number(std::string_view text);

}  // namespace n2v
