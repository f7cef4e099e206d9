// Nodes' attributes by column, as bindings/ts/graph/node-table.ts documents them.
#pragma once

#include <cstdint>
#include <optional>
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
};

struct NodeTable {
  IdTable ids;
  std::string id_name;  // Of the column that they are from.
  std::vector<NodeColumn> columns;
  std::vector<std::string> warnings;
};

NodeColumn tags_column(std::string name, const IdTable& tags, Groups groups, bool valued);

// Holds cells as text, a row at a time, since a column's type shows only once it is whole.
class CellStore {
 public:
  static constexpr std::size_t most_columns = 20'000;
  static constexpr double most_cells = 1e8;

  // The position of the column with this name, which is not empty. It is added if it is new.
  std::size_t column(std::string_view name);
  [[nodiscard]] std::size_t width() const { return columns_.size(); }

  void add_row();
  // Fills a cell of the last row, unless it is filled already.
  void set(std::size_t column, std::string_view text);

  // Columns without any value are left out.
  std::vector<NodeColumn> finish(std::vector<std::string>& warnings,
                                 const std::optional<std::string>& separator = {});

 private:
  struct Cells {
    std::string text;  // Each cell is followed by a NUL.
    std::uint32_t count = 0;
  };

  void check_size() const;

  IdTable names_;
  std::vector<Cells> columns_;
  std::uint32_t rows_ = 0;
};

}  // namespace n2v
