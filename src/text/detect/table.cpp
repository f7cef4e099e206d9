#include "text/detect/table.hpp"

#include <algorithm>
#include <numeric>

#include "text/text.hpp"

namespace n2v {

std::size_t Table::width() const { return names.empty() ? rows.commonest_width() : names.size(); }

std::string Table::name(std::size_t column) const { return column < names.size() ? names[column] : ""; }

std::size_t Table::find(const ColumnChoice& choice) const {
  std::vector<std::size_t> all(std::max(names.size(), rows.widest()));
  if (choice.position && *choice.position < all.size()) return *choice.position;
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

// A name is of no use if it has a mark of `--columns` or is a number: the command line would split it, or
// take it for a position.
ColumnChoice Table::choice(std::size_t column) const {
  const std::string own = name(column);
  const bool usable = !own.empty() && !is_number(own) && own.find_first_of(",+=") == std::string::npos &&
                      std::ranges::count(names, own) == 1;
  return usable ? ColumnChoice{own, {}} : ColumnChoice{"", column};
}

std::vector<std::string_view> Table::fields(std::size_t column) const {
  std::vector<std::string_view> values;
  for (const SampleRow& row : rows) {
    if (!is_missing(row[column])) values.push_back(row[column]);
  }
  return values;
}

double Table::share(std::size_t column, bool (*test)(std::string_view)) const {
  const auto values = fields(column);
  return static_cast<double>(std::ranges::count_if(values, test)) / (values.size() + values.empty());
}

std::string Table::title(std::size_t column) const {
  if (!name(column).empty()) return excerpt(name(column));
  return concat({"column ", std::to_string(column), " (", excerpt(rows[0][column]), ", …)"});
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

}  // namespace n2v
