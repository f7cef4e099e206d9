#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace n2v {

enum class Format { edge_list, adjacency_list, matrix_market, sif, node_link };

// A column that the caller chose, by position if that is set and otherwise by name.
struct ColumnChoice {
  std::string name;
  std::optional<std::size_t> position;
};

// The readers' options, as bindings/ts/graph/options.ts documents them. What is unset is detected.
struct ReaderOptions {
  std::string file_name;
  bool from_objects = false;  // The text was made from JavaScript values, so its lines mean nothing.
  std::optional<Format> format;
  std::optional<char> delimiter;
  std::optional<bool> header;
  std::optional<std::string> comment;
  std::vector<ColumnChoice> columns;  // Source, target and perhaps weight; or node and label.
  std::optional<bool> directed;
  std::optional<bool> weighted;
  std::optional<bool> bipartite;
  bool sum_repeats = false;
  std::vector<std::string> nodes;
  std::optional<std::string> separator;
};

}  // namespace n2v
