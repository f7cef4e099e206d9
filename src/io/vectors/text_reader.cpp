#include "io/vectors/text_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/detect/names.hpp"
#include "text/detect/sample.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// Enough for a header and a row of the longest vectors.
constexpr std::size_t head_bytes = 1 << 20;

}  // namespace

TextRows TextReader::read(std::string_view chunk, bool last) {
  if (splitter_) {
    splitter_->append(chunk);
  } else {
    head_ += chunk;
    if (head_.size() < head_bytes && !last) return {};
    layout_ = detect_layout(head_, last, header_);
    splitter_.emplace(layout_.dialect).append(std::exchange(head_, {}));
  }
  RecordSplitter& splitter = *splitter_;
  if (last) splitter.close();

  TextRows rows;
  rows.dimensions = layout_.value_columns.size();
  while (const Record* record = splitter.next()) {
    if (record->line <= layout_.last_heading_line || filled_width(*record, layout_.dialect) == 0) continue;
    if (!add(*record, rows)) continue;
    if (static_cast<double>(++count_) > layout_.promised_rows.value_or(INFINITY)) {
      record->fail(concat({"is past the ", counted(count_ - 1, "vector"), " that the header counts"}),
                   "Correct the header's first number.");
    }
  }
  if (last && static_cast<double>(count_) < layout_.promised_rows.value_or(0)) {
    throw Error(ErrorCode::invalid_input,
                concat({"The file is cut short: it ends after ", counted(count_, "vector"),
                        ", and its header counts more."}));
  }
  return rows;
}

bool TextReader::add(const Record& record, TextRows& rows) {
  const std::size_t width = filled_width(record, layout_.dialect);
  if (width > layout_.width || width < layout_.least_width) {
    const bool spaced_id = width > layout_.width && !is_table() && !parse_number(record.fields[1]);
    record.fail(concat({"has ", counted(width, "field"), " in place of ", std::to_string(layout_.width)}),
                spaced_id               ? "An id in a word2vec file cannot have white space."
                : width < layout_.width ? "A value is missing, or the file is cut short."
                                        : "");
  }
  for (const std::size_t column : layout_.value_columns) {
    const std::string_view field = record.fields[column];
    const auto number = parse_number(field, layout_.decimal_mark);
    const auto value = static_cast<float>(number.value_or(NAN));
    if (!std::isfinite(value)) {
      record.fail(
          concat({"has ", excerpt(field), " in place of a ", number ? "finite 32-bit number" : "number"}));
    }
    rows.values.push_back(value);
  }
  const std::string_view id = id_of(record);
  if (is_table() && is_total(id, std::span(rows.values).last(rows.dimensions))) {
    rows.values.resize(rows.values.size() - rows.dimensions);
    return false;
  }
  rows.ids += id;
  rows.id_ends.push_back(static_cast<std::uint32_t>(rows.ids.size()));
  rows.lines.push_back(static_cast<std::uint32_t>(record.line));
  return true;
}

// A spreadsheet's row of totals has such a name, and the sums of the rows above it to within 1%.
bool TextReader::is_total(std::string_view id, std::span<const float> values) {
  sums_.resize(values.size());
  if (count_ > 1 && is_total_name(id)) {
    double squares = 0;
    double errors = 0;
    for (std::size_t at = 0; at < values.size(); ++at) {
      squares += sums_[at] * sums_[at];
      errors += (sums_[at] - values[at]) * (sums_[at] - values[at]);
    }
    if (errors < 1e-4 * squares) return true;
  }
  std::ranges::transform(sums_, values, sums_.begin(), std::plus());
  return false;
}

std::string_view TextReader::id_of(const Record& record) const {
  const std::string_view id = record.fields[layout_.id_column];
  const std::string_view text = trimmed(record.text);
  // word2vec has no quoting: quotes are part of the word.
  if (layout_.promised_rows && id.find_first_of(" \t") == std::string_view::npos) {
    return text.substr(0, text.find_first_of(" \t"));
  }
  if (id.empty() && !text.starts_with('"')) record.fail("has no id");
  return id;
}

}  // namespace n2v
