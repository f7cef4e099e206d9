#include "text/detect/vector_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

#include "text/detect/sample.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

constexpr std::size_t sampled_rows = 24;
constexpr std::size_t most_dimensions = 16384;

std::optional<double> number_in(std::string_view field) {
  return parse_number(field, field.find(',') == std::string_view::npos ? '.' : ',');
}

bool is_whole(std::string_view field) { return !field.empty() && std::ranges::all_of(field, is_digit); }

bool is_fraction(std::string_view field) {
  const auto number = number_in(field);
  return number && std::isfinite(*number) && field.find_first_of(".,") != std::string_view::npos;
}

bool names_ids(std::string_view field) {
  constexpr std::array<std::string_view, 10> names{"id",      "ids",  "node", "nodeid", "node_id",
                                                   "node id", "name", "word", "key",    "token"};
  return std::ranges::find(names, lower_case(field)) != names.end();
}

bool is_unnamed(std::string_view name) { return name.empty() || name.starts_with("Unnamed: "); }

// Among the fields after the first.
std::size_t numbers_in(const SampleRow& row) {
  return std::count_if(row.fields.begin() + 1, row.fields.end(),
                       [](const std::string& field) { return number_in(field).has_value(); });
}

// How the start of the file splits at one delimiter. The rows before a bad quote still count: if this
// delimiter is chosen, reading reports the quote.
struct Trial {
  Trial(std::string_view head, bool whole, char delimiter)
      : dialect{delimiter, true}, rows(head, whole, dialect, 1, sampled_rows) {
    for (const SampleRow& row : rows) numbers += numbers_in(row);
  }

  Dialect dialect;
  SampleRows rows;
  std::size_t numbers = 0;
};

bool is_word2vec_header(const SampleRow& row) {
  return row.fields.size() == 2 && is_whole(row.fields[0]) && is_whole(row.fields[1]);
}

// The delimiter that finds the most numbers. Ids may hold any of the others.
Trial best_trial(std::string_view head, bool whole) {
  Trial best(head, whole, ' ');
  if (!best.rows.empty() && is_word2vec_header(best.rows[0])) return best;
  for (const char delimiter : {',', ';', '\t'}) {
    Trial other(head, whole, delimiter);
    if (other.numbers >= best.numbers) best = std::move(other);
  }
  return best;
}

// pandas names columns 0, 1, 2, …, and other tools 1, 2, 3, ….
bool is_numbered_header(std::span<const SampleRow> rows) {
  const auto& fields = rows[0].fields;
  const auto numbers = std::span(fields).last(numbers_in(rows[0]));
  const std::size_t first = numbers[0] == "1";
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    if (numbers[at] != std::to_string(first + at)) return false;
  }
  if (fields[0].empty() || names_ids(fields[0]) || numbers.size() >= 8) return true;
  if (rows.size() == 1 || std::ranges::none_of(rows[1].fields, is_fraction)) return false;
  rows[0].record().fail("may be a header or a vector", "Set `header` to true or false.",
                        ErrorCode::ambiguous_input);
}

// The position of the header, or of the first row when there is no header.
std::pair<std::size_t, bool> find_header(std::span<const SampleRow> rows, std::optional<bool> header) {
  const auto is_vector = [](const SampleRow& row) {
    const std::size_t numbers = numbers_in(row) + (row.fields.size() > 2 && number_in(row.fields[0]));
    return numbers >= 2 && 2 * numbers >= row.fields.size();
  };
  const std::size_t first = std::ranges::find_if(rows, is_vector) - rows.begin();
  if (first == rows.size()) {
    rows.back().record().fail("is not an id followed by two or more numbers",
                              "Vectors are read from safetensors, word2vec and CSV files.");
  }
  for (std::size_t above = first; header != false && above-- > 0;) {
    const SampleRow& row = rows[above];
    const bool damaged_vector = numbers_in(row) > 0 && header != true;
    if (!damaged_vector && row.fields.size() > 2 && row.fields[0] != "#") return {above, true};
  }
  if (header ? *header : is_numbered_header(rows.subspan(first))) return {first, true};
  // Without a header, only a comment is sure not to be a damaged row.
  const auto is_comment = [](const SampleRow& row) { return row.text[0] == '#' || row.text[0] == '%'; };
  return {std::ranges::find_if_not(rows.first(first), is_comment) - rows.begin(), false};
}

// The columns named like v0, v1, v2, in that order, if they are most of the table. Others are then notes.
std::vector<std::size_t> numbered_columns(const std::vector<std::string>& names) {
  const auto stem_of = [](std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  const std::string_view stem = stem_of(names[names.size() / 2]);
  std::vector<std::pair<double, std::size_t>> numbered;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string_view name = names[column];
    if (stem_of(name) != stem || name == stem) continue;
    numbered.emplace_back(number_in(name.substr(stem.size())).value_or(0), column);
  }
  // Several stems, as in x1, x2, y1, y2, are one vector in the order given.
  const auto ends_in_digit = [](const std::string& name) {
    return !name.empty() && is_digit(name.back()) && !is_unnamed(name);
  };
  if (numbered.size() < 2 || 2 * numbered.size() < names.size() ||
      std::ranges::count_if(names, ends_in_digit) != std::ssize(numbered)) {
    return {};
  }
  std::vector<std::size_t> columns;
  columns.reserve(numbered.size());
  std::ranges::make_heap(numbered);
  std::ranges::sort_heap(numbered);  // Far less code than std::sort.
  for (const auto& entry : numbered) columns.push_back(entry.second);
  return columns;
}

void find_columns(std::span<const SampleRow> rows, bool header, TextLayout& layout) {
  const auto& names = rows[0].fields;
  const auto body = rows.subspan(header);
  layout.width = names.size();
  const auto named = header ? std::ranges::find_if(names, names_ids) : names.end();
  if (named != names.end()) layout.id_column = named - names.begin();
  if (header) layout.value_columns = numbered_columns(names);
  if (layout.value_columns.empty()) {
    for (std::size_t column = 0; column < layout.width; ++column) {
      // An unnamed column before the ids holds the row numbers that pandas and R add.
      if (column > layout.id_column || !is_unnamed(names[column])) layout.value_columns.push_back(column);
    }
  }
  std::erase(layout.value_columns, layout.id_column);
  const auto fractions =
      std::ranges::count_if(body, [](const SampleRow& row) { return is_fraction(row.fields[0]); });
  if (named == names.end() && !names[0].empty() && 2 * static_cast<std::size_t>(fractions) > body.size()) {
    body[0].record().fail("starts with a value and not an id",
                          R"(Add a column of ids, and name it "id" in a header.)");
  }
}

}  // namespace

TextLayout detect_layout(std::string_view head, bool whole, std::optional<bool> header) {
  const Trial sample = best_trial(head, whole);
  if (sample.rows.empty()) throw Error(ErrorCode::invalid_input, "The file has no vectors.");
  std::span<const SampleRow> rows = sample.rows;
  TextLayout layout;
  layout.dialect = sample.dialect;

  const auto first = std::ranges::find_if(
      rows, [](const SampleRow& row) { return numbers_in(row) > 0 && row.text[0] != '#'; });
  if (sample.dialect.delimiter == ' ' && first != rows.end() && is_word2vec_header(*first)) {
    const double dimensions = number_in(first->fields[1]).value_or(0);
    if (dimensions < 1 || dimensions > most_dimensions) {
      first->record().fail("is not a count of vectors and a length from 1 to 16384", "");
    }
    layout.promised_rows = number_in(first->fields[0]);
    layout.last_heading_line = first->line;
    layout.width = 1 + static_cast<std::size_t>(dimensions);
    for (std::size_t column = 1; column < layout.width; ++column) layout.value_columns.push_back(column);
  } else {
    const auto [top, headed] = find_header(rows, header);
    layout.last_heading_line = rows[top].line - !headed;
    find_columns(rows.subspan(top), headed, layout);
    if (layout.value_columns.empty()) rows[top].record().fail("has no values", "");
    if (layout.value_columns.size() > most_dimensions) {
      rows[top].record().fail("has more than the limit of 16384 values", "", ErrorCode::too_large);
    }
  }

  layout.least_width = 1 + std::max(layout.id_column, std::ranges::max(layout.value_columns));

  for (const SampleRow& row : rows) {
    if (row.line <= layout.last_heading_line || row.fields.size() < layout.least_width) continue;
    const auto has_comma = [&](std::size_t column) {
      return row.fields[column].find(',') != std::string::npos;
    };
    if (std::ranges::any_of(layout.value_columns, has_comma)) layout.decimal_mark = ',';
  }
  return layout;
}

}  // namespace n2v
