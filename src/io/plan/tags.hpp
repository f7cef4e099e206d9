// Several values in one field: Comedy|Drama, a;b, ['a', 'b'] or [0.1 0.2].
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace n2v {

struct TagStyle {
  char separator = '\0';  // None, if NUL. A space stands for any white space.
  bool lists = false;     // Fields are in brackets, as Python, NumPy and JSON print lists.
  bool vectors = false;   // They are numbers, which count by their position.
};

// Judges from some fields of the column called `name`, none of them missing, unless the caller gave a
// separator.
TagStyle detect_tags(std::span<const std::string_view> fields, std::string_view name,
                     const std::optional<std::string>& separator);

// It leaves out empty values, except in a vector.
void for_each_tag(std::string_view field, const TagStyle& style,
                  const std::function<void(std::string_view)>& visit);

}  // namespace n2v
