// Splits the sample at each delimiter that it holds, and rules out those that do not fit.
#include <algorithm>

#include "text/detect/table.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr std::size_t rows_per_trial = 200;  // Of each delimiter.
constexpr std::size_t most_title_rows = 10;
constexpr double about_as_many = 0.7;
// Of a long preamble, the first and the last comments are kept. They name the format and the columns.
constexpr std::size_t most_comments = 200;

struct Split {
  std::string_view delimiter;
  std::string_view name;
  SampleRows rows{};
};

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

bool is_clean(const SampleRow& row, const Split& split) {
  for (std::size_t column = 0; column < 4; ++column) {
    if (has_stray_mark(row, column, split.delimiter[0])) return false;
  }
  return true;
}

void rule_out(std::vector<Split>& splits, KnowsHeader knows_header) {
  // Keeps the splits in which about as many rows pass as in the best one.
  const auto by_rows = [&](bool (*test)(const SampleRow&, const Split&)) {
    const auto share = [&](const Split& split) {
      const auto passes = [&](const SampleRow& row) { return test(row, split); };
      return static_cast<double>(std::ranges::count_if(split.rows, passes)) /
             (split.rows.size() + split.rows.empty());
    };
    double best = 0;
    for (const Split& split : splits) best = std::max(best, share(split));
    narrow(splits, [&](const Split& split) { return share(split) >= about_as_many * best; });
  };
  // networkx ends each row with a dictionary, which holds commas and spaces of its own.
  by_rows([](const SampleRow& row, const Split&) { return row[2].starts_with('{'); });
  narrow(splits, [&](const Split& split) {
    const auto top = std::span(split.rows).first(std::min(split.rows.size(), most_title_rows));
    const std::size_t width = split.rows.commonest_width();
    return knows_header && width > 1 && std::ranges::any_of(top, [&](const SampleRow& row) {
             return row.fields.size() >= std::max<std::size_t>(2, width - 1) && is_clean(row, split) &&
                    knows_header(row.fields);
           });
  });
  by_rows([](const SampleRow& row, const Split&) { return row.fields.size() > 1; });
  by_rows(is_clean);
  narrow(splits, [](const Split& split) { return split.delimiter == "\t"; });
  by_rows([](const SampleRow& row, const Split& split) {
    return row.fields.size() == split.rows.back().fields.size();
  });
  narrow(splits, [](const Split& split) {
    const SampleRows& rows = split.rows;
    return !rows.empty() &&
           count_near(Column(rows, 0).values, Column(rows, rows.back()[1].empty() ? 2 : 1).values) > 0;
  });
  // Blanks and bars are often part of a name.
  narrow(splits, [](const Split& split) { return split.delimiter != " " && split.delimiter != "|"; });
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
    std::vector<Split> splits;
    for (Split split : {Split{"\t", "Tabs"},
                        {",", "Commas"},
                        {";", "Semicolons"},
                        {"|", "Bars"},
                        {" ", "Blanks"},
                        {"::", "Double colons"}}) {
      if (split.delimiter != " " && text.find(split.delimiter) == npos) continue;
      split.rows = split_at(split.delimiter, rows_per_trial);
      const auto same = [&](const Split& other) {
        return std::ranges::equal(split.rows, other.rows, {}, &SampleRow::fields, &SampleRow::fields);
      };
      // A stray quote can end a split before it has parted a row. Reading will report it.
      if ((split.rows.widest() > 1 || split.rows.fault) && std::ranges::none_of(splits, same))
        splits.push_back(split);
    }
    rule_out(splits, options.header == false ? nullptr : knows_header);
    Readings readings(options);
    for (const Split& split : splits)
      readings.add(concat({split.name, " between the fields"})).delimiter = split.delimiter;
    if (splits.size() > 1)
      readings.ask(concat({"More than one delimiter fits rows such as ", excerpt(text), "."}));
    if (!splits.empty()) chosen = splits[0].delimiter;
  }
  table.rows = split_at(chosen.value_or(" "), Table::most_sampled);
  if (table.rows.empty() && table.rows.fault) std::rethrow_exception(table.rows.fault);
  return table;
}

}  // namespace n2v
