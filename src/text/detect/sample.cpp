#include "text/detect/sample.hpp"

#include <algorithm>

#include "text/text.hpp"

namespace n2v {
namespace {

constexpr std::size_t most_fields = 20'002;

bool has_rows(std::string_view text) {
  int rows = 0;
  while (!text.empty() && rows < 4) {
    const std::string_view line = trimmed(take_line(text));
    rows += !line.empty() && line[0] != '#' && line[0] != '%';
  }
  return rows == 4;
}

}  // namespace

bool Sample::add(std::string_view chunk) {
  held_ += chunk;
  for (; held().size() > size_; size_ *= 2) {
    if (has_rows(text()) || looks_like_json(text()) || size_ > RecordSplitter::longest_record) return true;
  }
  return false;
}

SampleRows::SampleRows(std::string_view text, bool whole, const Dialect& dialect, std::uint64_t first_line,
                       std::size_t most_rows) {
  RecordSplitter splitter(dialect, first_line);
  splitter.append(text);
  if (whole) splitter.close();
  try {
    while (const Record* record = size() < most_rows ? splitter.next() : nullptr) {
      const std::size_t width = std::min<std::size_t>(filled_width(*record, dialect), most_fields);
      if (width == 0) continue;
      push_back({{record->fields.begin(), record->fields.begin() + width},
                 std::string(record->text),
                 record->line});
    }
  } catch (const Error&) {
    fault = std::current_exception();
  }
}

std::size_t SampleRows::commonest_width() const {
  std::vector<std::size_t> counts(1);
  std::size_t best = 0;
  for (const SampleRow& row : *this) {
    const std::size_t width = row.fields.size();
    counts.resize(std::max(counts.size(), width + 1));
    if (++counts[width] > counts[best]) best = width;
  }
  return best;
}

std::size_t SampleRows::widest() const {
  std::size_t width = 0;
  for (const SampleRow& row : *this) width = std::max(width, row.fields.size());
  return width;
}

std::size_t filled_width(const Record& record, const Dialect& dialect) {
  std::size_t width = record.fields.size();
  while (width > 0 && record.fields[width - 1].empty()) --width;
  if (width != 1) return width;
  const std::string_view only = record.fields[0];
  const bool ruler = only.size() > 1 && dialect.comment_marks.find(only[0]) != std::string::npos &&
                     only.find_first_not_of("#%-=*") == std::string_view::npos;
  return ruler || only.starts_with("```") || only == "\x1A" ? 0 : 1;
}

bool looks_like_json(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return false;
  const std::size_t second = text.find_first_not_of(space, first + 1);
  if (second == std::string_view::npos) return false;
  if (text[first] == '{') return text[second] == '"' || text[second] == '}';
  if (text[first] != '[') return false;
  if (text[second] != '[') return text[second] == '{' || text[second] == ']';
  // Unlike a wiki link, [[Paris]].
  return text.find_first_of("\"-0123456789", second) == text.find_first_not_of(space, second + 1);
}

}  // namespace n2v
