#include "io/vectors/layout.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>

#include "text/detect/table.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

constexpr std::size_t sampled_rows = 24;
constexpr std::size_t most_dimensions = 16384;

bool is_fraction(std::string_view field) {
  const auto number = parse_decimal(field);
  return number && std::isfinite(*number) && field.find_first_of(".,") != std::string_view::npos;
}

bool names_ids(std::string_view name) {
  return is_one_of(plain_name(name), "id ids node nodeid name word key token");
}

bool is_unnamed(std::string_view name) { return name.empty() || name.starts_with("Unnamed: "); }

// Among the fields after the first.
std::size_t numbers_in(const SampleRow& row) {
  return std::count_if(row.fields.begin() + 1, row.fields.end(),
                       [](const std::string& field) { return parse_decimal(field).has_value(); });
}

void check_dimensions(std::size_t values, const SampleRow& row) {
  if (values == 0) row.record().fail("has no values");
  if (values > most_dimensions)
    row.record().fail("has more than the limit of 16384 values", {}, ErrorCode::too_large);
}

bool is_word2vec_header(const SampleRow& row) {
  return row.fields.size() == 2 && parse_whole(row[0], 0, INFINITY) && parse_whole(row[1], 0, INFINITY);
}

// word2vec's and GloVe's words are bare, and may hold any mark. R quotes every one.
Table split_vectors(const Sample& sample, ReaderOptions options) {
  options.comment = "";
  const SampleRows first(sample.text(), sample.whole(), {' '}, 1);
  const bool counted = !first.empty() && is_word2vec_header(first[0]);
  if (counted && !options.delimiter) options.delimiter = " ";
  Table table = split_table(sample, options);
  const bool quoted = !counted && std::ranges::all_of(table.rows, [](const SampleRow& row) {
    return row.text.starts_with('"');
  });
  table.dialect.tuples = table.dialect.tuples && !counted && !sample.text().starts_with('(');
  table.dialect.quotes = table.dialect.delimiter != ' ' || quoted;
  table.rows = SampleRows(sample.text(), sample.whole(), table.dialect, 1, sampled_rows);
  if (table.rows.empty()) throw Error(ErrorCode::invalid_input, "The file has no vectors.");
  return table;
}

// pandas names columns 0, 1, 2, …, and other tools 1, 2, 3, ….
bool is_numbered_header(std::span<const SampleRow> rows, const ReaderOptions& options) {
  const auto& fields = rows[0].fields;
  const auto numbers = std::span(fields).last(numbers_in(rows[0]));
  const std::size_t first = numbers[0] == "1";
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    if (numbers[at] != std::to_string(first + at)) return false;
  }
  if (fields[0].empty() || names_ids(fields[0]) || numbers.size() >= 8) return true;
  if (fields[0] == "0" && rows.size() > 1 && is_fraction(rows[1][0])) return true;
  if (rows.size() == 1 || std::ranges::none_of(rows[1].fields, is_fraction)) return false;
  Readings readings(options);
  readings.add("The first row names the columns").header = true;
  readings.add("The first row is a vector").header = false;
  readings.ask(rows[0].record().describe("may be a header or a vector"), rows[0].line);
}

// The position of the header, or of the first row when there is no header.
std::pair<std::size_t, bool> find_header(std::span<const SampleRow> rows, const ReaderOptions& options) {
  const std::optional<bool> header = options.header;
  const auto is_vector = [](const SampleRow& row) {
    const std::size_t numbers = numbers_in(row) + (row.fields.size() > 2 && parse_decimal(row.fields[0]));
    return numbers >= 2 && 2 * numbers >= row.fields.size();
  };
  const std::size_t first = std::ranges::find_if(rows, is_vector) - rows.begin();
  if (first == rows.size()) {
    rows.back().record().fail("is not an id followed by two or more numbers",
                              "Vectors are read from safetensors, word2vec and CSV files.");
  }
  if (options.has_schema) return {0, true};
  for (std::size_t above = first; header != false && above-- > 0;) {
    const SampleRow& row = rows[above];
    const bool damaged_vector = numbers_in(row) > 0 && header != true;
    if (!damaged_vector && row.fields.size() > 2 && row.fields[0] != "#") return {above, true};
  }
  if (header ? *header : is_numbered_header(rows.subspan(first), options)) return {first, true};
  // Without a header, only a comment is sure not to be a damaged row.
  const auto is_comment = [](const SampleRow& row) { return row.text[0] == '#' || row.text[0] == '%'; };
  return {std::ranges::find_if_not(rows.first(first), is_comment) - rows.begin(), false};
}

// The columns named like v0, v1, v2, in that order, if they are most of the table. Others are then notes.
std::vector<std::size_t> numbered_columns(const std::vector<std::string>& names) {
  const std::string_view stem = without_number(names[names.size() / 2]);
  std::vector<std::pair<double, std::size_t>> numbered;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const std::string_view name = names[column];
    if (without_number(name) != stem || name == stem) continue;
    numbered.emplace_back(parse_decimal(name.substr(stem.size())).value_or(0), column);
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

void find_columns(std::span<const SampleRow> rows, bool header, const ReaderOptions& options,
                  TextLayout& layout) {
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
  if (layout.numbered) return;
  std::erase(layout.value_columns, layout.id_column);
  const auto fractions =
      std::ranges::count_if(body, [](const SampleRow& row) { return is_fraction(row.fields[0]); });
  if (named == names.end() && !names[0].empty() && 2 * static_cast<std::size_t>(fractions) > body.size()) {
    Readings readings(options);
    readings.add("The rows are the nodes 0, 1, 2 and so on").numbered = true;
    readings.ask(concat({body[0].record().describe("starts with a value and not an id"),
                         R"( A column of ids needs the name "id".)"}),
                 body[0].line);
  }
}

// A table may have each vector in one field. Its ids are then in the column so named, or the first other one.
bool find_list_column(const SampleRows& rows, TextLayout& layout) {
  const auto is_list = [](std::string_view field) { return listed_values(field).size() > 1; };
  const auto row = std::ranges::find_if(
      rows, [&](const SampleRow& each) { return std::ranges::any_of(each.fields, is_list); });
  if (row == rows.end() || (numbers_in(*row) > 1 && is_list(row->fields[0]))) return false;
  const std::size_t column = std::ranges::find_if(row->fields, is_list) - row->fields.begin();
  const auto& names = row == rows.begin() ? row->fields : row[-1].fields;
  const auto named = std::ranges::find_if(names, names_ids);
  layout.id_column = layout.numbered        ? column
                     : named != names.end() ? named - names.begin()
                                            : column == 0 || (column > 1 && is_unnamed(names[0]));
  layout.value_columns = {column};
  layout.listed = listed_values(row->fields[column]).size();
  layout.last_heading_line = row->line - 1;
  layout.width = std::max({names.size(), row->fields.size(), layout.id_column + 1});
  layout.least_width = 1 + std::max(layout.id_column, column);
  check_dimensions(layout.listed, *row);
  return true;
}

}  // namespace

std::vector<std::string_view> listed_values(std::string_view field) {
  std::vector<std::string_view> values;
  if (!field.starts_with('[') || !field.ends_with(']')) return values;
  constexpr std::string_view gaps = "[], \t\r\n";
  for (std::size_t at = 0; (at = field.find_first_not_of(gaps, at)) != std::string_view::npos;
       at += values.back().size()) {
    values.push_back(field.substr(at, field.find_first_of(gaps, at) - at));
  }
  if (!values.empty() && !parse_number(values[0])) values.clear();
  return values;
}

[[gnu::noinline]] TextLayout detect_vectors(const Sample& start, const ReaderOptions& options) {
  const Table sample = split_vectors(start, options);
  const std::span<const SampleRow> rows = sample.rows;
  TextLayout layout;
  layout.dialect = sample.dialect;
  layout.numbered = options.numbered == true;
  if (find_list_column(sample.rows, layout)) return layout;

  const auto first = std::ranges::find_if(
      rows, [](const SampleRow& row) { return numbers_in(row) > 0 && row.text[0] != '#'; });
  if (options.header != false && sample.dialect.delimiter == ' ' && first != rows.end() &&
      is_word2vec_header(*first)) {
    const double dimensions = parse_decimal(first->fields[1]).value_or(0);
    if (dimensions < 1 || dimensions > most_dimensions) {
      first->record().fail("is not a count of vectors and a length from 1 to 16384");
    }
    layout.promised_rows = parse_decimal(first->fields[0]);
    layout.last_heading_line = first->line;
    layout.width = 1 + static_cast<std::size_t>(dimensions);
    for (std::size_t column = 1; column < layout.width; ++column) layout.value_columns.push_back(column);
  } else {
    const auto [top, headed] = find_header(rows, options);
    layout.last_heading_line = rows[top].line - !headed;
    find_columns(rows.subspan(top), headed, options, layout);
    check_dimensions(layout.value_columns.size(), rows[top]);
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
