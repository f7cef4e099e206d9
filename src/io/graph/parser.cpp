#include "io/graph/parser.hpp"

#include <algorithm>

#include "text/text.hpp"

namespace n2v {

RowParser::RowParser(const Table& table)
    : dialect_(table.dialect), splitter_(dialect_, table.first_line), lines_to_skip_(table.first_line - 1) {}

void RowParser::append(std::string_view chunk) {
  for (; lines_to_skip_ > 0; --lines_to_skip_) take_line(chunk);
  splitter_.append(chunk);
  drain();
}

void RowParser::close() {
  splitter_.close();
  drain();
}

void RowParser::drain() {
  while (const Record* record = splitter_.next()) {
    std::size_t width = record->fields.size();
    if (width < 2 || record->fields.back().empty()) width = filled_width(*record, dialect_);
    if (width > 0) add_row(*record, width);
  }
}

void describe(const Table& table, Report& report) {
  report.delimiter = table.dialect.delimiter;
  report.header = !table.names.empty();
  report.warnings = table.warnings;
  for (std::size_t row = 0; row < std::min<std::size_t>(table.rows.size(), 5); ++row) {
    report.preview.push_back(table.rows[row].fields);
  }
}

}  // namespace n2v
