#include "io/vectors/text_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/detect/names.hpp"
#include "text/detect/sample.hpp"
#include "text/text.hpp"

namespace n2v {

TextRows TextReader::read(std::string_view chunk, bool last) {
  if (splitter_) {
    splitter_->append(chunk);
  } else {
    if (!sample_.add(chunk)) {
      if (!last) return {};
      sample_.close();
    }
    layout_ = detect_vectors(sample_, options_);
    splitter_.emplace(layout_.dialect).append(std::exchange(sample_, {}).held());
  }
  RecordSplitter& splitter = *splitter_;
  if (last) splitter.close();

  TextRows rows;
  rows.dimensions = layout_.listed > 0 ? layout_.listed : layout_.value_columns.size();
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
  // GloVe has a few words with spaces in them, such as ". . .".
  const bool spaced_id = width > layout_.width && !layout_.dialect.quotes && layout_.id_column == 0 &&
                         !parse_number(record.fields[width - layout_.width]);
  const std::size_t extra_words = spaced_id ? width - layout_.width : 0;
  if (width > layout_.width + extra_words || width < layout_.least_width) {
    record.fail(concat({"has ", counted(width, "field"), " in place of ", std::to_string(layout_.width)}),
                width < layout_.width ? "A value is missing, or the file is cut short." : "");
  }
  const auto add_value = [&](std::string_view field) {
    const auto number = parse_number(field, layout_.decimal_mark);
    const auto value = static_cast<float>(number.value_or(NAN));
    if (!std::isfinite(value)) {
      record.fail(
          concat({"has ", excerpt(field), " in place of a ", number ? "finite 32-bit number" : "number"}));
    }
    rows.values.push_back(value);
  };
  if (layout_.listed == 0) {
    for (const std::size_t column : layout_.value_columns) add_value(record.fields[extra_words + column]);
  } else {
    const auto values = listed_values(record.fields[layout_.value_columns[0]]);
    if (values.size() != layout_.listed)
      record.fail(
          concat({"has ", counted(values.size(), "value"), " in place of ", std::to_string(layout_.listed)}));
    std::ranges::for_each(values, add_value);
  }
  const std::string number = layout_.numbered ? std::to_string(count_) : "";
  const std::string_view id = layout_.numbered ? number : id_of(record, extra_words);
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

std::string_view TextReader::id_of(const Record& record, std::size_t extra_words) const {
  const std::string_view id = record.fields[layout_.id_column];
  const std::string_view text = trimmed(record.text);
  if (extra_words > 0) return {id.begin(), record.fields[extra_words].end()};
  if (id.empty() && !text.starts_with('"')) record.fail("has no id");
  return id;
}

}  // namespace n2v
