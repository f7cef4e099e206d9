#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace n2v {

// bindings/embind/reader_options.cpp has the names of these four, in the same order.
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
enum class Content { graph, nodes, labels };
enum class Role { source, target, weight, relation, time, node, label };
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
  std::array<std::optional<ColumnChoice>, 7> columns;  // By role.
  std::vector<ColumnChoice> more_targets;
  std::optional<Format> format;
  std::optional<bool> directed;
  std::optional<bool> weighted;
  std::optional<bool> bipartite;
  std::optional<bool> sum_repeats;
  std::optional<Negatives> negatives;
  std::optional<std::string> separator;
  std::optional<bool> pairs;     // A table of nodes has a row for each feature of a node.
  std::optional<bool> numbered;  // A table has no ids: its rows are the nodes 0, 1, 2 and so on.
  // Lists with a NUL after each id. They may be long, so the caller keeps them while the reader lives.
  std::string_view nodes;
  std::string_view ids;

  Content content = Content::graph;
  std::string file_name;
  bool from_objects = false;  // The text was made from JavaScript values, so its lines mean nothing.
  bool has_schema = false;    // The first row has the names that the file declares.
  bool inspecting = false;    // The preview is long.
  bool partial = false;       // The text is only the start of the file.
  int answers = 0;            // How many of the reader's own questions these options answer.

  [[nodiscard]] const std::optional<ColumnChoice>& column(Role role) const {
    return columns[static_cast<int>(role)];
  }
  std::optional<ColumnChoice>& column(Role role) { return columns[static_cast<int>(role)]; }
};

}  // namespace n2v
