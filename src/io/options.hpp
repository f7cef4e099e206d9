#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/detect/table_options.hpp"

namespace n2v {

enum class Format { edge_list, adjacency_list, matrix_market, sif, node_link };

// The readers' options, as bindings/ts/graph/options.ts documents them. What is unset is detected.
struct ReaderOptions : TableOptions {
  std::string file_name;
  bool from_objects = false;  // The text was made from JavaScript values, so its lines mean nothing.
  std::optional<Format> format;
  std::optional<bool> directed;
  std::optional<bool> weighted;
  std::optional<bool> bipartite;
  bool sum_repeats = false;
  std::vector<std::string> nodes;
  std::optional<std::string> separator;
};

}  // namespace n2v
