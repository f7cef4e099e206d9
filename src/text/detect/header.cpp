// Which row is the header, and which rows above it are a title.
#include <algorithm>

#include "text/detect/table.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

using RowSpan = std::span<const SampleRow>;

constexpr std::size_t deepest_header = 30;  // In rows from the top.
constexpr std::size_t compared_fields = 8;

bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

std::size_t filled(const SampleRow& row) { return row.fields.size() - std::ranges::count(row.fields, ""); }

// "node12" and "Team B" without what numbers them.
std::string_view stem(std::string_view text) {
  if (text.size() < 3 || is_digit(text.back())) return without_number(text);
  const char before = text[text.size() - 2];
  const bool lettered = before == ' ' || before == '_' || (before >= 'a' && text.back() <= 'Z');
  return text.substr(0, text.size() - lettered);
}

// How many of a row's first fields are also values in `rows`, where "node1" matches "node2".
std::size_t recurring(const SampleRow& row, RowSpan rows) {
  const auto fields = std::span(row.fields).first(std::min(row.fields.size(), compared_fields));
  return std::ranges::count_if(fields, [&](const std::string& name) {
    const std::string_view own = stem(name);
    const auto matches = [&](const std::string& value) {
      return own == name ? value == name : stem(value) == own;
    };
    return !name.empty() && std::ranges::any_of(rows, [&](const SampleRow& other) {
      return other.fields != row.fields && std::ranges::any_of(other.fields, matches);
    });
  });
}

// Whether a column holds only values that pass `test`, under a name that does not.
bool stands_out(const SampleRow& row, RowSpan below, bool (*test)(std::string_view)) {
  if (std::ranges::any_of(row.fields, test)) return false;
  for (std::size_t column = 0; column < row.fields.size(); ++column) {
    const auto passed =
        std::ranges::count_if(below, [&](const SampleRow& other) { return test(other[column]); });
    if (!row[column].empty() && passed > 0 && 10 * passed >= 9 * std::ssize(below)) return true;
  }
  return false;
}

bool has_known_names(const SampleRow& row, RowSpan all, RowSpan below, const ReaderOptions& options,
                     KnowsHeader knows_header) {
  for (const auto& choice : options.columns) {
    if (!choice || choice->position) continue;
    const std::string wanted = plain_name(choice->name);
    return row.fields.size() > 1 && std::ranges::find(row.fields, wanted, plain_name) != row.fields.end();
  }
  if (plain_name(row[0]) == "source" && plain_name(row[1]) == "target" && !is_number(row[2])) return true;
  // "node1 node2" is an edge if there is also a node3, and "from to 7" is one anyway.
  return row.fields.size() > 1 && knows_header(row.fields) && !is_number(row[0]) && !is_number(row[1]) &&
         !is_number(row[2]) &&
         (recurring(row, all) < std::min<std::size_t>(row.fields.size() - 1, 2) ||
          stands_out(row, below, is_number));
}

// Whether a row is a header by its contrast with the data, though none of its names is known.
bool differs_from_data(const SampleRow& row, RowSpan below, Table& table) {
  if (below.empty()) return false;
  // pandas leaves its index without a name, and calls unnamed columns 0, 1 and so on.
  if (row[0].empty() && row.fields.size() > 2 && !below[0][0].empty()) return true;
  if (row[0] == "0" && row[1] == "1" && (row.fields.size() == 2 || row[2] == "2")) {
    return std::ranges::none_of(
        below, [](const SampleRow& other) { return is_number(other[0]) || is_number(other[1]); });
  }
  if (stands_out(row, below, is_number)) {
    // It is data after all if its nodes come again, or if its last word stands for a missing number.
    return weight_rank(row.fields.back()) > 0 ||
           (recurring(row, below) == 0 && !is_one_of(plain_name(row.fields.back()), "na null none unknown"));
  }
  if (below.size() < 5 || !stands_out(row, below, has_digit) || recurring(row, below) > 0) return false;
  table.warnings.push_back(concat({"Took line ", std::to_string(row.line), " for a header: ",
                                   excerpt(row.text), ". Set `header` to false if it is data."}));
  return true;
}

// Whether `row` could be one more row of the data that `model` is from.
bool resembles(const SampleRow& row, const SampleRow& model) {
  return filled(row) == filled(model) && !row[0].ends_with(':') &&
         std::ranges::equal(row.fields, model.fields, {}, is_number, is_number);
}

// The position of a header with known names, which may have a title above it.
std::optional<std::size_t> find_known(const Table& table, const ReaderOptions& options, KnowsHeader knows) {
  const RowSpan rows = table.rows;
  std::size_t data_rows = 0;
  for (std::size_t at = 0; at < std::min(rows.size(), deepest_header); ++at) {
    const SampleRow& row = rows[at];
    const RowSpan below = rows.subspan(at + 1);
    if (!has_known_names(row, rows, below, options, knows)) {
      data_rows += resembles(row, rows.back());
      if (data_rows > 5) break;
      continue;
    }
    // A title or a row of group names may hold known words too.
    if (below.size() > 1 && filled(row) < filled(below[0]) &&
        has_known_names(below[0], rows, below.subspan(1), options, knows)) {
      continue;
    }
    if (data_rows == 0) return at;
    if (data_rows < 4 && rows[at - 1].line + 1 < row.line && !below.empty()) return at;
    // Below rows that look like data, only names such as "source" and "target" are worth a question.
    if (!is_source_name(row[0]) || !is_target_name(row[1])) continue;
    if (options.header) return at;
    Readings readings(options);
    readings.add("The rows above the header are a title").header = true;
    readings.add("Every row is data").header = false;
    readings.ask(row.record().describe("looks like a header, but the rows above it look like data"),
                 row.line);
  }
  return std::nullopt;
}

// The rows at the top that are a title: those of one field, or all above a gap if none is like the data.
std::size_t count_titles(const SampleRows& rows) {
  if (rows.commonest_width() < 2) return 0;
  std::size_t titles = 0;
  for (std::size_t at = 0; at + 1 < rows.size() && at < deepest_header && !resembles(rows[at], rows.back());
       ++at) {
    const bool gap =
        rows[at].line + 1 < rows[at + 1].line && rows[at].fields.size() != rows.commonest_width();
    if (gap || (titles == at && rows[at].fields.size() == 1)) titles = at + 1;
  }
  return titles;
}

// A comment is the header if it has known names, one for each column.
void take_commented_header(Table& table, const ReaderOptions& options, KnowsHeader knows_header) {
  for (const SampleRow& comment : table.comments) {
    for (const char delimiter : {table.dialect.delimiter, ' ', ',', '|'}) {
      const SampleRows split(comment[0], true, {delimiter, true}, comment.line);
      if (split.empty() || split[0].fields.size() != table.rows.commonest_width()) continue;
      if (has_known_names(split[0], {}, {}, options, knows_header)) table.names = split[0].fields;
    }
  }
}

void warn_of_data_in_comments(Table& table) {
  if (table.comments.empty() || table.rows.empty()) return;
  const SampleRow& last = table.comments.back();
  const SampleRows split(last.text, true, {table.dialect.delimiter, true}, last.line);
  if (split.empty() || split[0][0].size() < 2 || !resembles(split[0], table.rows[0])) return;
  table.warnings.push_back(concat({"Skipped line ", std::to_string(last.line), " as a comment: ",
                                   excerpt(last.text), ". Set `comment` to \"\" if it is data."}));
}

void detect_header(Table& table, const ReaderOptions& options, KnowsHeader knows_header) {
  SampleRows& rows = table.rows;
  if (rows.empty()) return;
  std::optional<std::size_t> header;
  if (options.has_schema)
    header = 0;
  else if (options.header != false)
    header = find_known(table, options, knows_header);
  if (options.header != false && !header) take_commented_header(table, options, knows_header);
  const std::size_t titles = header ? *header : count_titles(rows);
  table.counted = titles == 1 && parse_whole(rows[0].text);
  if (!header && titles > 0) {
    table.warnings.push_back(concat(
        {"Skipped ", counted(titles, "row"), " above the table as a title: ", excerpt(rows[0].text), "."}));
  }
  if (!header && table.names.empty() &&
      (options.header ? *options.header
                      : differs_from_data(rows[titles], RowSpan(rows).subspan(titles + 1), table))) {
    header = titles;
  }
  if (header) {
    // A line that counts the nodes and the edges names no columns.
    if (options.has_schema || rows[*header][0] == "0" ||
        !std::ranges::all_of(rows[*header].fields, is_number))
      table.names = rows[*header].fields;
    // The last columns may have no names.
    const std::string_view text = rows[*header].text;
    if (!table.names.empty() && table.dialect.delimiter != ' ') {
      const std::size_t unnamed = text.size() - 1 - text.find_last_not_of(table.dialect.delimiter);
      table.names.resize(std::max(table.names.size(), std::min(table.names.size() + unnamed, rows.widest())));
    }
    table.first_line = rows[*header].line + 1 + count_line_breaks(rows[*header].text);
  } else {
    table.first_line = rows[titles].line;
  }
  rows.erase(rows.begin(), rows.begin() + titles + header.has_value());

  // R gives its row names no column name.
  const bool row_names = header && !rows.empty() && std::ranges::all_of(rows, [&](const SampleRow& row) {
                           return row.fields.size() == table.names.size() + 1 && row.text.starts_with('"');
                         });
  if (row_names) table.names.insert(table.names.begin(), "");
  if (table.names.empty() && !options.comment) warn_of_data_in_comments(table);
}

}  // namespace

Table with_header(Table table, const ReaderOptions& options, KnowsHeader knows_header) {
  if (table.names.empty()) detect_header(table, options, knows_header);
  if (table.rows.empty() && table.rows.fault) std::rethrow_exception(table.rows.fault);
  const std::size_t width = std::max<std::size_t>(table.judged_width(), 3);
  for (std::size_t column = 0; column < width; ++column) table.columns.emplace_back(table.rows, column);
  return table;
}

}  // namespace n2v
