#include "io/nodes/node_table.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/nodes/tags.hpp"
#include "text/detect/column.hpp"
#include "text/detect/names.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

using Fields = std::span<const std::string_view>;

constexpr std::size_t judged_fields = 1000;

// Postcodes such as 02139, and ids too long for a double, would not survive as numbers.
bool is_code(std::string_view text) {
  return std::ranges::all_of(text, is_digit) &&
         (text.size() > exact_digits || (text.size() > 1 && text[0] == '0'));
}

// Nothing if some field is neither a number nor missing.
std::optional<std::vector<double>> numbers_of(Fields fields, char decimal_mark) {
  std::vector<double> numbers;
  numbers.reserve(fields.size());
  for (const std::string_view field : fields) {
    if (is_code(field)) return std::nullopt;
    std::optional<double> number = is_missing(field) ? NAN : parse_number(field, decimal_mark);
    if (!number) number = parse_grouped(field);
    if (!number) return std::nullopt;
    numbers.push_back(std::isfinite(*number) ? *number : NAN);
  }
  return numbers;
}

NodeColumn typed_column(std::string name, Fields fields, const std::optional<std::string>& separator) {
  for (const char decimal_mark : {'.', ','}) {
    if (separator == std::string(1, decimal_mark)) continue;
    if (auto numbers = numbers_of(fields, decimal_mark)) return {.name = name, .values = std::move(*numbers)};
  }
  IdTable categories;
  const TagStyle style = detect_tags(fields.first(std::min(fields.size(), judged_fields)), name, separator);
  // A list of fractions is a vector: its tags are its positions.
  const bool vectors = style.lists && std::ranges::any_of(fields, [](std::string_view field) {
                         return field.find('.') != std::string_view::npos &&
                                field.find_first_not_of("0123456789[], .eE+-") == std::string_view::npos;
                       });
  std::vector<Tagging> taggings;
  for (std::uint32_t row = 0; row < fields.size(); ++row) {
    if (is_missing(fields[row])) continue;
    std::uint32_t place = 0;
    for_each_tag(fields[row], style, [&](std::string_view tag) {
      const double value = vectors ? parse_number(tag).value_or(NAN) : 1;
      const Node code = vectors ? categories.intern(std::to_string(place++)) : categories.intern(tag);
      if (std::isfinite(value)) taggings.push_back({row, code, value});
    });
  }
  // Parts that hardly ever recur are pieces of names or addresses, and not tags.
  const bool several = std::ranges::adjacent_find(taggings, {}, &Tagging::row) != taggings.end();
  const bool recur = taggings.size() < 50 || 10 * categories.size() < 9 * taggings.size();
  if (style.lists || (several && (separator || recur))) {
    return tags_column(name, categories, group_by_row(taggings, fields.size(), categories.size()), vectors);
  }
  categories = {};
  NodeColumn column{std::move(name), NodeColumn::Type::category};
  for (const std::string_view field : fields) {
    column.codes.push_back(is_missing(field) ? NodeColumn::missing : categories.intern(field));
  }
  column.categories = categories.joined();
  return column;
}

// The one word in a column of numbers makes them all categories.
void warn_of_stray_word(std::string_view name, Fields fields, std::vector<std::string>& warnings) {
  const auto word = std::ranges::find_if(fields, is_word);
  if (word == fields.end() ||
      std::ranges::count_if(fields, is_number) < 3 * std::ranges::count_if(fields, is_word))
    return;
  warnings.push_back(
      concat({"Read the attribute ", excerpt(name), " as text, since it holds ", excerpt(*word), "."}));
}

}  // namespace

NodeColumn tags_column(std::string name, const IdTable& tags, Groups groups, bool valued) {
  if (!valued) groups.sums = {};
  return {std::move(name),           NodeColumn::Type::tags,  tags.joined(),
          std::move(groups.offsets), std::move(groups.codes), std::move(groups.sums)};
}

std::size_t CellStore::column(std::string_view name) {
  const std::size_t position = names_.intern(name);
  if (position == columns_.size()) {
    columns_.emplace_back();
    check_size();
  }
  return position;
}

void CellStore::add_row() {
  ++rows_;
  check_size();
}

void CellStore::check_size() const {
  if (width() <= most_columns && static_cast<double>(width()) * rows_ <= most_cells) return;
  throw Error(ErrorCode::too_large,
              "The nodes' attributes are past the limit of 20,000 columns, or 100 million cells.");
}

void CellStore::set(std::size_t column, std::string_view text) {
  Cells& cells = columns_[column];
  if (cells.count == rows_ || text.empty()) return;
  cells.text.append(rows_ - 1 - cells.count, '\0').append(text).push_back('\0');
  cells.count = rows_;
}

std::vector<NodeColumn> CellStore::finish(std::vector<std::string>& warnings,
                                          const std::optional<std::string>& separator) {
  std::vector<NodeColumn> columns;
  std::vector<std::string_view> fields(rows_);
  for (Node position = 0; position < width(); ++position) {
    const Cells cells = std::move(columns_[position]);
    std::string_view rest = cells.text;
    for (std::string_view& field : fields) field = take_until(rest, '\0');
    if (std::ranges::all_of(fields, is_missing)) continue;
    columns.push_back(typed_column(std::string(names_[position]), fields, separator));
    const bool names_nodes = is_one_of(plain_name(names_[position]), "label name title");
    if (columns.back().type == NodeColumn::Type::category && !names_nodes)
      warn_of_stray_word(names_[position], fields, warnings);
  }
  return columns;
}

}  // namespace n2v
