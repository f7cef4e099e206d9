#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace n2v {

// A column that the caller chose, by position if that is set and otherwise by name.
struct ColumnChoice {
  std::string name;
  std::optional<std::size_t> position;
};

// What the caller says of a table's shape. What is unset is detected.
struct TableOptions {
  std::optional<char> delimiter;
  std::optional<bool> header;
  std::optional<std::string> comment;
  std::vector<ColumnChoice> columns;  // Source, target and perhaps weight; or node and label.
};

}  // namespace n2v
