// Several labels or tags in one field: Comedy|Drama, a;b or ['a', 'b'].
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace n2v {

struct TagStyle {
  char separator = '\0';  // None, if NUL.
  bool lists = false;     // Fields are lists as Python and JSON print them.
};

// Judges from the first fields of the column called `name`, unless the caller gave a separator.
TagStyle detect_tags(std::span<const std::string_view> fields, std::string_view name,
                     const std::optional<std::string>& separator);

void for_each_tag(std::string_view field, const TagStyle& style,
                  const std::function<void(std::string_view)>& visit);

}  // namespace n2v
