#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "io/graph/parser.hpp"
#include "io/nodes/layout.hpp"
#include "text/text.hpp"

namespace n2v {

// A parser of rows that each have a node, and the fields that the layout picks.
class NodeRowParser : public RowParser {
 public:
  explicit NodeRowParser(NodeLayout layout) : RowParser(layout.table), layout_(std::move(layout)) {}

 protected:
  using Fields = std::span<const std::string_view>;
  virtual void add_node(std::string_view node, const Record& record, Fields others) = 0;

  NodeLayout layout_;

 private:
  void add_row(const Record& record, std::size_t width) final {
    const auto fields = std::span(record.fields).first(width);
    const std::vector<std::string>& names = layout_.table.names;
    if (std::ranges::equal(fields, names)) return;
    if (layout_.node >= width || fields[layout_.node].empty()) record.fail("has no node");
    if (!layout_.others.empty() && !names.empty() && width > names.size()) {
      record.fail(
          concat({"has ", counted(width, "field"), " where the header has ", std::to_string(names.size())}),
          "Put quotes around a field that holds the delimiter.");
    }
    others_.clear();
    for (const std::size_t column : layout_.others) others_.push_back(column < width ? fields[column] : "");
    for (std::size_t column = 0; layout_.others.empty() && column < width; ++column) {
      if (column != layout_.node) others_.push_back(fields[column]);
    }
    add_node(fields[layout_.node], record, others_);
  }

  std::vector<std::string_view> others_;
};

}  // namespace n2v
