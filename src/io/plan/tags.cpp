#include "io/plan/tags.hpp"

#include <algorithm>

#include "graph/id_table.hpp"
#include "text/detect/column.hpp"
#include "text/detect/names.hpp"
#include "text/json.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

using TagFields = std::span<const std::string_view>;

bool is_list(std::string_view field) { return field.starts_with('[') && field.ends_with(']'); }

// Lists of whole numbers are sets of ids, unless they have one length and often hold a number twice.
bool are_vectors(TagFields fields, TagStyle style) {
  style.vectors = true;
  std::vector<double> lengths;
  std::size_t repeating = 0;
  bool words = false;
  bool fractions = false;
  for (const std::string_view field : fields) {
    std::vector<double> keys;
    for_each_tag(field, style, [&](std::string_view tag) {
      words = words || (!is_missing(tag) && !parse_number(tag));
      fractions = fractions || (!is_missing(tag) && !std::ranges::all_of(tag, is_digit));
      keys.push_back(key_of(tag));
    });
    if (words) return false;
    if (!keys.empty()) lengths.push_back(static_cast<double>(keys.size()));
    repeating += distinct(keys).size() < keys.size();
  }
  const bool even = distinct(lengths).size() == 1 && lengths[0] > 1;
  return (fractions && (even || style.lists)) || (even && 4 * repeating > lengths.size());
}

// A mark with no space after it divides tags. With a space it may be prose, as in "Sales, North", so it
// divides only if the column's name is plural, or if what follows it also comes first in some field, or is a
// lower-case word after one that stands alone.
char find_separator(TagFields fields, std::string_view name) {
  if (name.ends_with("_seq")) return ' ';  // RecBole's "genres:token_seq".
  IdTable leading;
  for (const std::string_view field : fields) {
    const std::string_view first = field.substr(0, field.find_first_of(",;"));
    if (!first.empty()) leading.intern(first);
  }
  const std::string word = plain_name(name);
  const bool plural = word.ends_with('s') && is_label_name(word) && word != "class";
  for (const char mark : {'|', ';', ','}) {
    for (const std::string_view field : fields) {
      if (field.find(mark) == std::string_view::npos || field.ends_with(mark)) continue;
      std::string_view rest = field;
      const std::string_view first = take_until(rest, mark);
      if (mark == '|' || plural || !rest.starts_with(' ') || is_number(first)) return mark;
      const std::string_view second = trimmed(take_until(rest, mark));
      const bool listed = second == lower_case(second) && std::ranges::count(fields, first) > 0;
      if (listed || leading.find(second)) return mark;
    }
  }
  return '\0';
}

}  // namespace

TagStyle detect_tags(TagFields fields, std::string_view name, const std::optional<std::string>& separator) {
  const auto has_comma = [](std::string_view field) { return field.find(',') != std::string_view::npos; };
  const auto is_quoted_list = [](std::string_view field) {
    return is_list(field) && (field[1] == '"' || field[1] == '\'');
  };
  TagStyle style{.lists =
                     separator != "" && !fields.empty() &&
                     (std::ranges::all_of(fields, is_list) || std::ranges::any_of(fields, is_quoted_list))};
  style.separator = separator                                ? (*separator)[0]
                    : !style.lists                           ? find_separator(fields, name)
                    : std::ranges::any_of(fields, has_comma) ? ','
                                                             : ' ';
  if (!separator && style.separator == '\0')
    return are_vectors(fields, {' '}) ? TagStyle{' ', false, true} : style;
  style.vectors = are_vectors(fields, style);
  return style;
}

void for_each_tag(std::string_view field, const TagStyle& style,
                  const std::function<void(std::string_view)>& visit) {
  if (style.lists && !is_list(field)) return field.empty() ? void() : visit(field);
  // In a list, an object stands for what it is called.
  if (style.lists && trimmed(field.substr(1)).starts_with('{') &&
      for_each_member(field, [&](std::string_view, std::string_view item) {
        std::string_view name = item;
        for_each_member(item, [&](std::string_view key, std::string_view value) {
          if (key == "name" || (key == "id" && name == item)) name = value;
        });
        if (const auto text = json_text(name); text && !text->empty()) visit(*text);
      }))
    return;
  if (style.lists) field = field.substr(1, field.size() - 2);
  const auto parts = [&](char c) {
    return style.separator == ' ' ? is_space(c) || (style.lists && c == ',') : c == style.separator;
  };
  while (!(field = {std::ranges::find_if_not(field, is_space), field.end()}).empty()) {
    const char quote = style.lists && (field[0] == '"' || field[0] == '\'') ? field[0] : '\0';
    std::size_t end = quote ? 1 : 0;
    while (end < field.size() && (quote ? field[end] != quote : !parts(field[end])))
      end += 1 + (quote && field[end] == '\\');
    std::string_view tag = quote ? field.substr(1, end - 1) : field.substr(0, end);
    while (!quote && !tag.empty() && is_space(tag.back())) tag.remove_suffix(1);
    if (quote && tag.find('\\') != std::string_view::npos) {
      visit(json_text(concat({"\"", tag, "\""})).value_or(std::string(tag)));
    } else if (style.vectors || !(tag.empty() || (style.lists && !quote && is_missing(tag)))) {
      visit(tag);
    }
    while (end < field.size() && !parts(field[end])) ++end;
    field.remove_prefix(std::min(end + 1, field.size()));
  }
}

}  // namespace n2v
