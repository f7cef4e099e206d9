// The rules for an edge list: each column's role, the direction, and one kind of node or two.
#pragma once

#include <cstddef>
#include <optional>

#include "io/options.hpp"
#include "text/detect/table.hpp"

namespace n2v {

struct EdgeLayout {
  Table table;
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight;
  std::optional<std::size_t> direction;  // Gephi's "Type".
  std::optional<std::size_t> width;      // A row with more fields is an error.
  bool dictionaries = false;             // Rows end in networkx's {'weight': 2.5}.
  bool optional_weights = false;         // A row without a weight counts 1.
  bool numeric_ids = false;
  bool directed = false;
  bool bipartite = false;
};

inline constexpr std::string_view adjacency_advice =
    " If each row is a node and its neighbours, set `format` to \"adjacency-list\".";

EdgeLayout detect_edges(const Sample& sample, const ReaderOptions& options);

}  // namespace n2v
