#include "io/graph/parser.hpp"

#include <algorithm>

#include "io/plan/format.hpp"
#include "text/text.hpp"

namespace n2v {

[[gnu::noinline, clang::minsize]] RowParser::RowParser(const Table& table)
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

void RowParser::take(const Record& record) {
  std::size_t width = record.fields.size();
  if (width < 2 || record.fields.back().empty()) width = filled_width(record, dialect_);
  if (width > 0 || !record.noun.empty()) add_row(record, width);
}

[[gnu::flatten]] void RowParser::drain() {
  while (const Record* record = splitter_.next()) take(*record);
}

[[gnu::noinline, clang::minsize]] void describe(const Table& table, const ReaderOptions& options,
                                                Report& report) {
  report.delimiter = std::string(1 + table.dialect.doubled, table.dialect.delimiter);
  report.header = !table.names.empty();
  report.named = named_content(table);
  report.warnings = table.warnings;
  report.preview.clear();
  for (const SampleRow& row : table.rows) {
    if (report.preview.size() == (options.inspecting ? Table::most_sampled : Report::previewed_rows)) break;
    report.preview.push_back(row.fields);
    if (options.inspecting && row.fields.size() > Table::most_judged)
      report.preview.back().resize(Table::most_judged);
  }
  if (report.format != Format::edge_list && !has_attributes(report.format)) return;
  report.columns.clear();
  for (std::size_t column = 0; column < table.width(); ++column)
    report.columns.push_back({table.name(column), "ignored"});
}

[[gnu::noinline, clang::minsize]] std::uint32_t declared_count(const Record& record, std::size_t column,
                                                               std::uint32_t limit) {
  const std::string_view text = column < record.fields.size() ? record.fields[column] : "";
  if (const auto count = parse_whole(text, 0, limit)) return *count;
  if (parse_number(text) > limit) {
    record.fail("declares more than the limit of 16 million nodes or 100 million edges", {},
                ErrorCode::too_large);
  }
  record.fail("should give the size of the graph", "If it is an edge, set `format` to \"edge-list\".");
}

std::string numbered_node(const Record& record, std::size_t column, std::uint32_t nodes) {
  if (column >= record.fields.size()) record.fail("has no target");
  const auto index = parse_whole(record.fields[column], 1, nodes);
  if (!index) record.fail(concat({"has an index that is not from 1 to ", std::to_string(nodes)}));
  return std::to_string(*index);
}

[[gnu::noinline, clang::minsize]] void check_count(std::uint64_t declared, std::uint64_t found,
                                                   std::string_view noun) {
  if (declared == found) return;
  throw Error(ErrorCode::invalid_input,
              concat({"The file declares ", counted(declared, noun), " but has ", std::to_string(found),
                      found < declared ? ". It may be cut short." : "."}));
}

}  // namespace n2v
