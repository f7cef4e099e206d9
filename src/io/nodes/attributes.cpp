// Tables of nodes: a row for each node, or a row for each of a node's features.
#include <cmath>
#include <utility>

#include "io/graph/format.hpp"
#include "io/nodes/node_rows.hpp"
#include "io/reader.hpp"

namespace n2v {
namespace {

class ColumnsParser final : public NodeRowParser {
 public:
  ColumnsParser(NodeLayout layout, const ReaderOptions& options, NodeTable& nodes)
      : NodeRowParser(std::move(layout)), options_(options), nodes_(nodes) {
    for (const std::size_t column : layout_.others) {
      // A column without a name of its own is called by its position.
      std::string name = layout_.table.name(column);
      if (name.empty()) name = std::to_string(column);
      for (const std::size_t width = cells_.width(); cells_.column(name) < width;)
        name += concat({" ", std::to_string(column)});
    }
  }

  void close() override {
    RowParser::close();
    nodes_.columns = cells_.finish(nodes_.warnings, options_.separator);
  }

 private:
  void add_node(std::string_view node, const Record& record, Fields others) override {
    if (is_total_name(node) && std::ranges::all_of(others, [](std::string_view field) {
          return field.empty() || is_number(field);
        })) {
      nodes_.warnings.push_back(record.describe("is a row of totals, and was skipped"));
      return;
    }
    if (const Node known = nodes_.ids.size(); nodes_.ids.intern(node) < known)
      return skip_repeat(record, node);
    cells_.add_row();
    for (std::size_t column = 0; column < others.size(); ++column) cells_.set(column, others[column]);
  }

  void skip_repeat(const Record& record, std::string_view node) {
    if (layout_.others.size() == 1 && !options_.pairs) {
      Readings readings(options_);
      readings.add("A row for each feature of a node").pairs = true;
      readings.add("A row for each node, of which the first counts").pairs = false;
      readings.ask(record.describe(concat({"repeats the node ", excerpt(node)})), record.line);
    }
    if (std::exchange(has_repeats_, true)) return;
    nodes_.warnings.push_back(
        concat({record.describe("repeats a node"), " The first row of each node counts."}));
  }

  const ReaderOptions& options_;
  NodeTable& nodes_;
  CellStore cells_;
  bool has_repeats_ = false;
};

class PairsParser final : public NodeRowParser {
 public:
  PairsParser(NodeLayout layout, NodeTable& nodes) : NodeRowParser(std::move(layout)), nodes_(nodes) {}

  void close() override {
    RowParser::close();
    const std::string name = layout_.others.empty() ? "" : layout_.table.name(layout_.others[0]);
    nodes_.columns.push_back(tags_column(name.empty() ? "features" : name, features_,
                                         group_by_row(taggings_, nodes_.ids.size(), features_.size()),
                                         valued()));
  }

 private:
  [[nodiscard]] bool valued() const { return layout_.others.size() == 2; }

  void add_node(std::string_view node, const Record& record, Fields others) override {
    const Node row = nodes_.ids.intern(node);
    std::optional<double> value = 1;
    if (valued()) {
      if (is_missing(others[1])) return;
      value = parse_decimal(others[1]);
      if (!value || !std::isfinite(*value)) record.fail("has a value that is not a finite number");
      others = others.first(1);
    }
    for (const std::string_view feature : others) {
      if (!feature.empty()) taggings_.push_back({row, features_.intern(feature), *value});
    }
    if (taggings_.size() > CellStore::most_cells)
      record.fail("is past the limit of 100 million features", {}, ErrorCode::too_large);
  }

  NodeTable& nodes_;
  IdTable features_;
  std::vector<Tagging> taggings_;
};

}  // namespace

std::unique_ptr<Parser> NodeReader::make_parser(const Sample& sample) {
  if (has_attributes(detect_format(sample, options_))) {
    options_.nodes_only = true;
    return graph_parser(sample, options_, graph_);
  }
  NodeLayout layout = detect_attributes(sample, options_);
  nodes_.id_name = kind_name(layout.table.name(layout.node));
  nodes_.warnings = layout.table.warnings;
  if (layout.pairs) return std::make_unique<PairsParser>(std::move(layout), nodes_);
  return std::make_unique<ColumnsParser>(std::move(layout), options_, nodes_);
}

void NodeReader::conclude(Execution& /*execution*/) {
  if (!options_.nodes_only) return;
  nodes_ = std::move(graph_.attributes);
  if (nodes_.columns.empty())
    throw Error(ErrorCode::invalid_input, "The input has no nodes with attributes.");
}

}  // namespace n2v
