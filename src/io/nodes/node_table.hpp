// Nodes' attributes by column, as bindings/ts/graph/node-table.ts documents them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/grouping.hpp"
#include "graph/id_table.hpp"

namespace n2v {

struct NodeColumn {
  enum class Type { number, category, tags };
  static constexpr std::uint32_t missing = UINT32_MAX;

  std::string name;
  Type type = Type::number;
  std::string categories{};  // Each is followed by a NUL.
  std::vector<std::uint32_t> offsets{};
  std::vector<std::uint32_t> codes{};
  std::vector<double> values{};
  std::string note{};  // How its cells were read, if they are not plain numbers or words.
};

struct NodeTable {
  IdTable ids;
  std::string id_name;  // Of the column that they are from.
  std::vector<NodeColumn> columns;
  std::vector<std::string> warnings;
};

NodeColumn tags_column(std::string name, const IdTable& tags, Groups groups, bool valued);

// How cells are written, as far as that is known.
struct CellStyle {
  std::optional<std::string> separator;
  char decimal_mark;  // NUL if unknown.
  bool semicolons;    // Its file is of the kind that has decimal commas.
};

// Holds cells as text, a row at a time, since a column's type shows only once it is whole.
class CellStore {
 public:
  static constexpr std::size_t most_columns = 20'000;
  static constexpr double most_cells = 1e8;

  // A node may have several rows.
  void add_row(Node node, std::span<const std::string_view> cells);
  [[nodiscard]] std::size_t rows() const { return nodes_.size(); }

  // Adds the columns that have any value to `table`, which has the nodes.
  void finish(std::span<const std::string> names, const CellStyle& style, NodeTable& table);

 private:
  std::vector<std::string> columns_;  // Each cell is followed by a NUL.
  std::vector<Node> nodes_;
};

}  // namespace n2v
