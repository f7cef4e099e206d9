#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace n2v {

// bindings/embind/reader_options.cpp has the names of these three, in the same order.
enum class Format {
  edge_list,
  adjacency_list,
  matrix_market,
  sif,
  node_link,
  gml,
  pajek,
  metis,
  dimacs,
  adjacency_matrix,
  incidence_matrix,
  edge_index,
};
enum class Role { source, target, weight, relation, node, label };
enum class Negatives { drop, absolute };

// A column that the caller chose, by position if that is set and otherwise by name.
struct ColumnChoice {
  std::string name;
  std::optional<std::size_t> position;
};

// The readers' options, as bindings/ts/graph/options.ts documents them. What is unset is detected.
struct ReaderOptions {
  std::optional<std::string> delimiter;
  std::optional<bool> header;
  std::optional<std::string> comment;
  std::optional<std::string> decimal;
  std::array<std::optional<ColumnChoice>, 6> columns;  // By role.
  std::optional<Format> format;
  std::optional<bool> directed;
  std::optional<bool> weighted;
  std::optional<bool> bipartite;
  std::optional<bool> sum_repeats;
  std::optional<Negatives> negatives;
  std::optional<std::string> separator;
  std::optional<bool> pairs;  // A table of nodes has a row for each feature of a node.
  // Lists with a NUL after each id. They may be long, so the caller keeps them while the reader lives.
  std::string_view nodes;
  std::string_view ids;

  std::string file_name;
  bool from_objects = false;  // The text was made from JavaScript values, so its lines mean nothing.
  bool nodes_only = false;    // Of a graph's file, only the nodes' attributes are wanted.
  int answers = 0;            // How many of the reader's own questions these options answer.

  [[nodiscard]] const std::optional<ColumnChoice>& column(Role role) const {
    return columns[static_cast<int>(role)];
  }
  std::optional<ColumnChoice>& column(Role role) { return columns[static_cast<int>(role)]; }
};

}  // namespace n2v
