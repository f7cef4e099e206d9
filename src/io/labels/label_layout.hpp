// The rules for a table of labels.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "io/options.hpp"
#include "text/detect/table.hpp"

namespace n2v {

struct LabelLayout {
  Table table;
  std::size_t node = 0;
  std::vector<std::size_t> labels;  // Empty when every field after the node is a label.
  std::optional<char> separator;    // Between several labels in one field.
  bool lists = false;               // Fields are lists as Python and JSON print them.
};

LabelLayout detect_labels(const Sample& sample, const ReaderOptions& options);

}  // namespace n2v
