#include "io/nodes/tags.hpp"

#include <algorithm>

#include "graph/id_table.hpp"
#include "text/detect/column.hpp"
#include "text/detect/names.hpp"
#include "text/text.hpp"

namespace n2v {

// A mark with no space after it divides tags. With a space it may be prose, as in "Sales, North", so it
// divides only if the column's name is plural, or if what follows it also comes first in some field, or is a
// lower-case word after one that stands alone.
TagStyle detect_tags(std::span<const std::string_view> fields, std::string_view name,
                     const std::optional<std::string>& separator) {
  if (separator) return {separator->empty() ? '\0' : separator->front()};
  const auto is_list = [](std::string_view field) { return field.starts_with('[') && field.ends_with(']'); };
  if (std::ranges::any_of(fields, is_list) && std::ranges::all_of(fields, [&](std::string_view field) {
        return is_missing(field) || is_list(field);
      })) {
    return {',', true};
  }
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
      if (mark == '|' || plural || !rest.starts_with(' ')) return {mark};
      const std::string_view second = trimmed(take_until(rest, mark));
      const bool listed = second == lower_case(second) && std::ranges::count(fields, first) > 0;
      if (listed || leading.find(second)) return {mark};
    }
  }
  return {};
}

void for_each_tag(std::string_view field, const TagStyle& style,
                  const std::function<void(std::string_view)>& visit) {
  if (style.lists && field.starts_with('[') && field.ends_with(']'))
    field = field.substr(1, field.size() - 2);
  while (!(field = trimmed(field)).empty()) {
    std::string_view tag;
    if (const char quote = field[0]; style.lists && (quote == '"' || quote == '\'')) {
      field.remove_prefix(1);
      tag = take_until(field, quote);
      take_until(field, style.separator);
    } else {
      tag = trimmed(take_until(field, style.separator));
    }
    if (!tag.empty()) visit(tag);
  }
}

}  // namespace n2v
