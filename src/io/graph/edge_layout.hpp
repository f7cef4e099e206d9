// The layout of an edge list: each column's role, the direction, and one kind of node or two.
#pragma once

#include <cstddef>
#include <optional>

#include "text/detect/table.hpp"

namespace n2v {

// Which columns make the edges.
struct EdgeColumns {
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight{};
  std::optional<std::size_t> relation{};

  [[nodiscard]] bool uses(std::size_t column) const {
    return column == source || column == target || column == weight || column == relation;
  }
};

struct EdgeLayout : EdgeColumns {
  // What the names and the comments say of the ids in the two columns.
  enum class Kinds { one, likely_one, unsure, two };
  // What KONECT says of a pair's rows, where they are not one edge said twice.
  enum class History { none, parallel_edges, latest_rating, added_and_removed };

  Table table;
  std::optional<std::size_t> sign;
  std::optional<std::size_t> direction;  // Gephi's "Type".
  std::optional<std::size_t> width;      // A row with more fields is an error.
  bool dictionaries = false;             // Rows end in networkx's {'weight': 2.5}.
  bool optional_weights = false;         // A row without a weight counts 1.
  bool guessed_weights = false;          // No name, option or format says that the weights are weights.
  bool numeric_ids = false;
  bool directed = false;
  Kinds kinds = Kinds::likely_one;
  History history = History::none;
};

// Whether a row has the names of an edge list's header.
bool names_edges(Names names);
bool is_konect(const Table& table);

// `table` is split, with any header still among its rows.
EdgeLayout detect_edges(Table table, const ReaderOptions& options);

// In edge_roles.cpp. Each takes the reading that is clearly best, or asks.
EdgeColumns choose_ends(const Table& table, const ReaderOptions& options);
EdgeColumns choose_weight(Table& table, EdgeColumns columns, const ReaderOptions& options);
std::optional<std::size_t> find_relation(const Table& table, const EdgeColumns& columns);
bool holds_unix_times(const Column& column);
// Offers these columns as a reading, and returns its options.
ReaderOptions& add_reading(Readings& readings, const Table& table, const EdgeColumns& columns, double points);

}  // namespace n2v
