// The layout of a table that has something to say of each node: its labels, or its attributes.
#pragma once

#include <cstddef>
#include <vector>

#include "io/plan/tags.hpp"
#include "text/detect/table.hpp"

namespace n2v {

struct NodeLayout {
  Table table;
  std::optional<std::size_t> node{};  // None if the rows are numbered.
  std::vector<std::size_t> others{};  // The columns to read. Empty for every field of a row but the node.
  bool may_be_pairs = false;          // Rows have the form of a node, a feature and perhaps its value,
  bool pairs = false;                 // and are read so, as labels always are.
  bool has_idless_rows = false;
  TagStyle tags{};  // Of pairs.
};

// Nodes that repeat in fewer than one of this many rows are duplicates, and no sign of pairs.
constexpr std::size_t rows_per_duplicate = 10;

// Whether a row has the names of the header of a table of nodes.
bool names_nodes(Names names);

// `table` is split, with any header still among its rows.
NodeLayout detect_nodes(const Table& table, const ReaderOptions& options);

}  // namespace n2v
