// The layout of a table that has something to say of each node: its labels, or its attributes.
#pragma once

#include <cstddef>
#include <vector>

#include "io/nodes/tags.hpp"
#include "text/detect/table.hpp"

namespace n2v {

struct NodeLayout {
  Table table;
  std::size_t node = 0;
  std::vector<std::size_t> others{};  // The columns to read. Empty for every field of a row but the node.
  bool pairs = false;                 // Of attributes: rows are a node, a feature and perhaps its value.
  TagStyle tags{};                    // Of labels.
};

NodeLayout detect_labels(const Sample& sample, const ReaderOptions& options);
NodeLayout detect_attributes(const Sample& sample, const ReaderOptions& options);

}  // namespace n2v
