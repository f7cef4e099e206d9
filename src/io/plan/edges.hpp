// The layout of an edge list: each column's role, the direction, and one kind of node or two.
#pragma once

#include <cstddef>
#include <optional>

#include "io/plan/tags.hpp"
#include "text/detect/table.hpp"

namespace n2v {

// Which columns make the edges.
struct EdgeColumns {
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight{};
  std::optional<std::size_t> relation{};
  std::optional<std::size_t> time{};
  std::vector<std::size_t> more_targets{};

  [[nodiscard]] bool uses(std::size_t column) const {
    return column == source || column == target || column == weight || column == relation || column == time ||
           std::ranges::count(more_targets, column) > 0;
  }
};

struct EdgeLayout : EdgeColumns {
  // What the names and the comments say of the ids in the two columns.
  enum class Kinds { one, likely_one, unsure, two };
  // What KONECT says of a pair's rows, where they are not one edge said twice.
  enum class History { none, parallel_edges, latest_rating, added_and_removed };

  Table table;
  std::optional<std::size_t> sign;
  std::optional<std::size_t> direction;  // Gephi's "Type", or "directed".
  std::optional<std::size_t> width;      // A row with more fields is an error.
  bool dictionaries = false;             // Rows end in networkx's {'weight': 2.5}.
  bool optional_weights = false;         // A row without a weight counts 1.
  bool guessed_weights = false;          // No name, option or format says that the weights are weights.
  bool numeric_ids = false;
  std::optional<bool> day_first;  // Of dates such as 01/02/2031, if the first rows show it.
  bool directed = false;
  Kinds kinds = Kinds::likely_one;
  History history = History::none;
  TagStyle lists;  // Of ends.
  // What the source's kind is called, and each target's.
  std::vector<std::string> kind_names;
};

// Whether a row has the names of an edge list's header.
bool names_edges(Names names);
bool is_konect(const Table& table);
[[noreturn]] void ask_about_lists(std::string_view field, char mark, const ReaderOptions& options);

EdgeLayout detect_edges(Table table, const ReaderOptions& options);

// In ends.cpp.
EdgeColumns choose_ends(const Table& table, const ReaderOptions& options);
bool are_one_kind(const Table& table, std::size_t first, std::size_t second);

// In measures.cpp. Each fills in what it finds beside the columns that are in use.
void choose_weight(Table& table, EdgeColumns& columns, const ReaderOptions& options);
void find_relation(const Table& table, EdgeColumns& columns);
void find_time(const Table& table, EdgeColumns& columns);
bool holds_times(const Table& table, std::size_t column);
bool holds_unix_times(const Column& column);
// Offers these columns as a reading, and returns its options. The second also offers the roles that are
// evident.
ReaderOptions& add_reading(Readings& readings, const Table& table, const EdgeColumns& columns);
void add_ends(Readings& readings, const Table& table, EdgeColumns ends, const ReaderOptions& options);

}  // namespace n2v
