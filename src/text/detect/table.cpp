#include "text/detect/table.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "text/text.hpp"

namespace n2v {
namespace {

constexpr auto npos = std::string_view::npos;

// How the sample splits at one delimiter.
struct Trial {
  char delimiter;
  SampleRows rows;
  std::size_t split = 0;    // Rows of two fields or more.
  std::size_t regular = 0;  // Rows of the commonest width, if that is two or more.

  Trial(char delimiter, SampleRows all) : delimiter(delimiter), rows(std::move(all)) {
    const std::size_t width = rows.commonest_width();
    for (const SampleRow& row : rows) {
      split += row.fields.size() > 1;
      regular += width > 1 && row.fields.size() == width;
    }
  }

  [[nodiscard]] bool uniform() const { return regular > 0 && regular == rows.size(); }

  template <class Test>
  [[nodiscard]] bool every_row(Test test) const {
    return !rows.empty() && std::ranges::all_of(rows, test);
  }

  // Whether a row near the top has known names, and most rows below it split too.
  [[nodiscard]] bool has_header(KnowsHeader knows_header) const {
    for (std::size_t at = 0; knows_header && at < std::min<std::size_t>(rows.size(), 10); ++at) {
      if (rows[at].fields.size() > 1 && knows_header(rows[at].fields)) return 2 * split > rows.size() - at;
    }
    return false;
  }

  // Whether each comma is within a number after the first two fields.
  [[nodiscard]] bool explains_commas() const {
    const auto plain = [](std::string_view field) { return field.find(',') == npos; };
    const auto explained = [&](const SampleRow& row) {
      return plain(row[0]) && plain(row[1]) && std::ranges::all_of(row.fields, [&](const std::string& field) {
               return plain(field) || is_number(field);
             });
    };
    return delimiter != ',' && uniform() && every_row(explained);
  }

  // Higher is likelier. Punctuation within a name tends to have a space after it, and to come later.
  [[nodiscard]] auto merit() const {
    const std::string_view text = rows.back().text;
    const std::size_t at = std::min(text.find(delimiter), text.size());
    return std::tuple(delimiter == '\t', split, regular, explains_commas(), text.substr(at).find(' ') != 1,
                      npos - at);
  }
};

// Whether the blanks divide the fields even though `marked` finds a delimiter in most rows.
bool blanks_divide(const Trial& blanks, const Trial& marked) {
  const char mark = marked.delimiter;
  const auto holds_mark = [&](std::string_view field) { return field.find(mark) != npos; };
  if (mark == '\t') {
    const bool gaps =
        !marked.every_row([](const SampleRow& row) { return !row[0].empty() && !row[1].empty(); });
    const bool numbers =
        blanks.every_row([](const SampleRow& row) { return std::ranges::all_of(row.fields, is_number); });
    const bool spaces = !marked.every_row([](const SampleRow& row) {
      return std::ranges::none_of(row.fields,
                                  [](const std::string& field) { return field.find(' ') != npos; });
    });
    return (numbers && spaces) || (blanks.uniform() && (gaps || !marked.uniform()));
  }
  const bool decimal_commas = mark == ',' && blanks.explains_commas();
  const auto marks_are_text = [&](const SampleRow& row) {
    if (row[0].ends_with(mark) || row[1].starts_with(mark)) return false;
    // sp|P1 sp|P2
    if (holds_mark(row[0])) return mark == '|' && holds_mark(row[1]);
    // 7 red,blue
    if (row.fields.size() == 2) return is_number(row[0]) && (!marked.uniform() || is_digit(row[1][0]));
    // a b 2,5
    return decimal_commas && row.fields.back()[0] != ',';
  };
  return blanks.uniform() && blanks.every_row(marks_are_text);
}

Trial choose_delimiter(std::vector<Trial> trials, KnowsHeader knows_header) {
  Trial& blanks = trials.back();
  // networkx ends each row with a dictionary, which holds commas and spaces of its own.
  for (Trial& trial : trials) {
    if (trial.every_row([](const SampleRow& row) { return row[2].starts_with('{'); }))
      return std::move(trial);
  }
  std::size_t most_split = 0;
  for (const Trial& trial : trials) most_split = std::max(most_split, trial.split);
  Trial* best = nullptr;
  for (Trial& trial : std::span(trials).first(trials.size() - 1)) {
    if (trial.has_header(knows_header)) return std::move(trial);
    const bool plausible = trial.split > 0 && 2 * trial.split >= most_split;
    if (plausible && (!best || trial.merit() > best->merit())) best = &trial;
  }
  const auto unmarked = [&] { return blanks.rows[0].text.find(best->delimiter) == npos; };
  if (best && blanks.uniform() && unmarked() && blanks.has_header(knows_header)) return std::move(blanks);
  if (!best) {
    // A stray quote can end a trial before it has split a row. Reading will report it.
    const auto faulty =
        std::ranges::find_if(trials, [](const Trial& trial) { return bool(trial.rows.fault); });
    return std::move(blanks.split == 0 && faulty != trials.end() ? *faulty : blanks);
  }
  return std::move(blanks_divide(blanks, *best) ? blanks : *best);
}

// Takes the comments and empty lines off the start of `text`, and Excel's "sep=;".
void take_preamble(std::string_view& text, Table& table, std::optional<char>& delimiter) {
  const std::string& marks = table.dialect.comment_marks;
  for (std::string_view rest = text; !rest.empty(); text = rest, ++table.first_line) {
    const std::string_view line = take_line(rest);
    const std::string_view content = trimmed(line);
    if (line.size() == 5 && lower_case(line).starts_with("sep=")) {
      delimiter = delimiter.value_or(line[4]);
    } else if (!content.empty() && marks.find(content[0]) != npos) {
      const std::string_view words =
          content.substr(std::min(content.find_first_not_of(marks), content.size()));
      if (table.comments.size() == 200) table.comments.erase(table.comments.begin() + 100);
      table.comments.push_back({{std::string(trimmed(words))}, std::string(content), table.first_line});
    } else if (!content.empty() && !content.starts_with("```")) {
      return;
    }
  }
}

}  // namespace

bool is_number(std::string_view text) {
  // Most are whole, and sparing the parser saves the browser from optimising it.
  if (std::ranges::all_of(text, is_digit)) return !text.empty();
  return parse_number(text) || parse_number(text, ',');
}

std::size_t Table::width() const { return names.empty() ? rows.commonest_width() : names.size(); }

std::string Table::name(std::size_t column) const { return column < names.size() ? names[column] : ""; }

bool Table::is_numeric(std::size_t column) const {
  std::size_t values = 0;
  std::size_t numbers = 0;
  for (const SampleRow& row : rows) {
    values += !row[column].empty();
    numbers += is_number(row[column]) || parse_grouped(row[column]);
  }
  return numbers > 0 && 2 * numbers >= values;
}

std::size_t Table::find(const ColumnChoice& choice) const {
  std::size_t widest = names.size();
  for (const SampleRow& row : rows) widest = std::max(widest, row.fields.size());
  if (choice.position && *choice.position < widest) return *choice.position;
  std::vector<std::size_t> all(widest);
  std::iota(all.begin(), all.end(), 0);
  if (!choice.position) {
    auto found = std::ranges::find(names, choice.name);
    if (found == names.end()) found = std::ranges::find(names, plain_name(choice.name), plain_name);
    if (found != names.end()) return found - names.begin();
  }
  throw Error(ErrorCode::invalid_option,
              concat({"`columns` asks for column ",
                      choice.position ? std::to_string(*choice.position) : excerpt(choice.name),
                      ", but the columns are ", list(all), "."}));
}

std::string Table::list(const std::vector<std::size_t>& columns) const {
  std::string text;
  for (const std::size_t column : columns) {
    if (text.size() > 300) return text + ", …";
    text += concat(
        {text.empty() ? "" : ", ", name(column).empty() ? std::to_string(column) : excerpt(name(column))});
  }
  return text;
}

Table detect_table(const Sample& sample, const TableOptions& options, KnowsHeader knows_header) {
  Table table;
  table.dialect = {' ', true, options.comment.value_or("#%"), !options.comment};
  std::string_view text = sample.text();
  std::optional<char> delimiter = options.delimiter;
  take_preamble(text, table, delimiter);

  std::vector<Trial> trials;
  for (const char candidate : delimiter ? std::string(1, *delimiter) : "\t,;| ") {
    table.dialect.delimiter = candidate;
    const bool absent = !delimiter && candidate != ' ' && text.find(candidate) == npos;
    if (!absent)
      trials.emplace_back(candidate, SampleRows(text, sample.whole(), table.dialect, table.first_line));
  }
  Trial chosen = choose_delimiter(std::move(trials), options.header == false ? nullptr : knows_header);
  table.dialect.delimiter = chosen.delimiter;
  table.rows = std::move(chosen.rows);
  if (knows_header) detect_header(table, options, knows_header);
  if (table.rows.empty() && table.rows.fault) std::rethrow_exception(table.rows.fault);
  return table;
}

}  // namespace n2v
