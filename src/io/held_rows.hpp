#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>

#include "graph/id_table.hpp"
#include "text/detect/table.hpp"

namespace n2v {

// A table whose rows name their own cells, as in JSON and GML. Its columns are known only at the end, so its
// rows wait until then. After that it is read like any other.
class HeldRows {
 public:
  // `noun` is what messages call a row.
  explicit HeldRows(std::string_view noun) : noun_(noun) {}

  std::size_t column(std::string_view name);
  // Fills a cell of the open row. Of two values for one cell, the first counts.
  void set(std::size_t column, std::string_view text);
  void end_row(std::uint64_t line, double weight = 0);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  // With the first rows, and the first row of each later column.
  [[nodiscard]] Table table() const;
  // The last pass frees the rows as it goes.
  void for_each(const std::function<void(Record&)>& visit, bool last);

 private:
  char* make_room(std::size_t bytes);

  std::string_view noun_;
  IdTable names_;
  // A cell is its column in two bytes, its text and a NUL. A row is its cells, two bytes of ones, its
  // line and its weight.
  std::deque<std::string> blocks_;
  std::string open_;  // The next block, of which `used_` bytes are filled.
  std::size_t used_ = 0;
  std::uint32_t size_ = 0;
  std::size_t width_ = 0;
  std::size_t row_start_ = 0;
  bool widened_ = false;
  SampleRows sample_;
};

}  // namespace n2v
