// Splits the sample at each delimiter that it holds, and weighs the results.
#include <algorithm>

#include "text/detect/table.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr std::size_t rows_per_trial = 200;  // Of each delimiter.
constexpr int most_title_rows = 10;
// Of a long preamble, the first and the last comments are kept. They name the format and the columns.
constexpr std::size_t most_comments = 200;

// The less often a mark is part of a name, the more points it starts with.
struct Delimiter {
  std::string_view text;
  std::string_view name;
  double points;
};
constexpr Delimiter delimiters[] = {{"\t", "Tabs", 5},  {",", "Commas", 3}, {";", "Semicolons", 3},
                                    {"|", "Bars", 0.5}, {" ", "Blanks", 0}, {"::", "Double colons", 0}};

// Points for a delimiter. The first four count in proportion to the rows or the fields that they hold for.
constexpr double row_splits = 12;
constexpr double same_width = 4;
constexpr double is_numeric = 4;
constexpr double leaves_stray_mark = -8;
constexpr double ends_share_values = 4;
constexpr double has_known_header = 16;
constexpr double has_dictionaries = 30;

// Whether a field looks like two that were not parted. Punctuation in prose has a space after it.
bool has_stray_mark(const SampleRow& row, std::size_t column, char delimiter) {
  const std::string_view field = row[column];
  if (field.empty() || (column > 1 && is_number(field)) || row.text.find(concat({"\"", field})) != npos)
    return false;
  if (field.starts_with('[') && field.ends_with(']')) return false;
  if (field.find('\t') != npos || std::ranges::count(field, '"') % 2 == 1 || field.starts_with('|') ||
      field.ends_with('|'))
    return true;
  const std::size_t mark = field.find_first_of(",;");
  if (mark != npos && field.substr(mark + 1, 1) != " ") return true;
  // As in "a b 1" and "1 2", where blanks are the true delimiter.
  const std::size_t first = field.find(' ');
  const std::size_t last = field.rfind(' ');
  return first != npos && is_number(field.substr(last + 1)) &&
         ((first < last && delimiter == ',' && is_number(row[column + 1])) ||
          is_number(field.substr(0, first)));
}

double points_for(const SampleRows& rows, char delimiter, KnowsHeader knows_header) {
  const std::size_t width = rows.commonest_width();
  double points = 0;
  bool header = false;
  for (const SampleRow& row : rows) {
    const std::size_t size = row.fields.size();
    if (size < 2) continue;
    std::size_t numbers = 0;
    bool stray = false;
    for (std::size_t column = 0; column < size; ++column) {
      // An id has no decimal comma.
      numbers += (column > 1 ? parse_decimal(row[column]) : parse_number(row[column])).has_value();
      stray = stray || (column < 4 && has_stray_mark(row, column, delimiter));
    }
    // networkx ends each row with a dictionary, which holds commas and spaces of its own.
    points += row_splits + same_width * (size == width) + is_numeric * numbers / size +
              leaves_stray_mark * stray + has_dictionaries * row[2].starts_with('{');
    header = header || (knows_header && &row - rows.data() < most_title_rows && !stray && size + 1 >= width &&
                        knows_header(row.fields));
  }
  const bool shared =
      count_near(Column(rows, 0).values, Column(rows, rows.back()[1].empty() ? 2 : 1).values) > 0;
  return points / static_cast<double>(rows.size()) +
         (width > 1) * (ends_share_values * shared + has_known_header * header);
}

// Takes the comments and empty lines off the start of `text`, and Excel's "sep=;".
void take_preamble(std::string_view& text, Table& table, std::optional<std::string>& delimiter) {
  const std::string& marks = table.dialect.comment_marks;
  for (std::string_view rest = text; !rest.empty(); text = rest, ++table.first_line) {
    const std::string_view line = take_line(rest);
    const std::string_view content = trimmed(line);
    if (line.size() == 5 && lower_case(line).starts_with("sep=")) {
      if (!delimiter) delimiter = line.substr(4);
    } else if (!content.empty() && marks.find(content[0]) != npos) {
      const std::string_view words =
          content.substr(std::min(content.find_first_not_of(marks), content.size()));
      if (table.comments.size() == most_comments)
        table.comments.erase(table.comments.begin() + most_comments / 2);
      table.comments.push_back({{std::string(trimmed(words))}, std::string(content), table.first_line});
    } else if (!content.empty() && !content.starts_with("```")) {
      return;
    }
  }
}

}  // namespace

Table split_table(const Sample& sample, const ReaderOptions& options, KnowsHeader knows_header) {
  Table table;
  table.dialect = {' ', true, options.comment.value_or("#%"), !options.comment};
  std::string_view text = sample.text();
  std::optional<std::string> chosen = options.delimiter;
  take_preamble(text, table, chosen);
  std::string_view start = text;
  table.dialect.tuples =
      text.starts_with('(') || take_line(start).ends_with(']') || take_line(start).ends_with(']');
  const auto split_at = [&](std::string_view delimiter, std::size_t most_rows) {
    table.dialect.delimiter = delimiter[0];
    table.dialect.doubled = delimiter.size() > 1;
    return SampleRows(text, sample.whole(), table.dialect, table.first_line, most_rows);
  };
  if (!chosen) {
    Readings readings(options);
    std::vector<SampleRows> seen;
    for (const auto& [delimiter, name, points] : delimiters) {
      if (delimiter != " " && text.find(delimiter) == npos) continue;
      const SampleRows rows = split_at(delimiter, rows_per_trial);
      const auto same = [&](const SampleRows& other) {
        return std::ranges::equal(rows, other, {}, &SampleRow::fields, &SampleRow::fields);
      };
      // A stray quote can end a split before it has parted a row. Reading will report it.
      if ((rows.widest() < 2 && !rows.fault) || std::ranges::any_of(seen, same)) continue;
      const double evidence =
          rows.empty() ? 0 : points_for(rows, delimiter[0], options.header == false ? nullptr : knows_header);
      readings.add(concat({name, " between the fields"}), points + evidence).delimiter = delimiter;
      seen.push_back(rows);
    }
    chosen = seen.empty()
                 ? " "
                 : readings.choose(concat({"More than one delimiter fits rows such as ", excerpt(text), "."}))
                       .delimiter;
  }
  table.rows = split_at(chosen.value_or(" "), Table::most_sampled);
  if (table.rows.empty() && table.rows.fault) std::rethrow_exception(table.rows.fault);
  return table;
}

}  // namespace n2v
