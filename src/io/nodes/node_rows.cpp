// Tables of nodes: a row for each node, or a row for each of a node's features or labels.
#include <algorithm>
#include <cmath>
#include <utility>

#include "io/graph/parser.hpp"
#include "io/plan/nodes.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

class NodeRowsParser final : public RowParser {
 public:
  NodeRowsParser(NodeLayout layout, const ReaderOptions& options, GraphBuilder& builder)
      : RowParser(layout.table), layout_(std::move(layout)), options_(options), nodes_(builder.attributes) {
    const Table& table = layout_.table;
    describe(table, options, builder.report);
    builder.report.pairs = layout_.pairs;
    nodes_.warnings = table.warnings;
    if (!layout_.node) return;
    nodes_.id_name = kind_name(table.name(*layout_.node));
    if (*layout_.node < builder.report.columns.size()) builder.report.columns[*layout_.node].role = "node";
  }

  void close() override {
    RowParser::close();
    const Table& table = layout_.table;
    if (layout_.pairs) {
      if (taggings_.empty() && options_.content == Content::labels) {
        throw Error(
            ErrorCode::invalid_input,
            "The input has no labels. Each row needs a node and its label; if it has them, set `delimiter`.");
      }
      const std::string name = layout_.others.empty() ? "" : table.name(layout_.others[0]);
      return nodes_.columns.push_back(tags_column(name.empty() ? "features" : name, tags_,
                                                  group_by_row(taggings_, nodes_.ids.size(), tags_.size()),
                                                  valued()));
    }
    if (!first_repeat_.empty()) review_repeats();
    std::vector<std::string> names;
    for (const std::size_t column : layout_.others) {
      // A column without a name of its own is called by its position.
      std::string name(trimmed(table.name(column)));
      if (name.empty()) name = std::to_string(column);
      while (taken_names_.find(name)) name += concat({" ", std::to_string(column)});
      taken_names_.intern(names.emplace_back(name));
    }
    const char decimal = options_.decimal ? options_.decimal->front() : '\0';
    cells_.finish(names, {options_.separator, decimal, table.dialect.delimiter == ';'}, nodes_);
  }

 private:
  [[nodiscard]] bool valued() const {
    return layout_.others.size() == 2 && options_.content == Content::nodes;
  }

  void add_row(const Record& record, std::size_t width) override {
    const auto fields = std::span(record.fields).first(width);
    const std::vector<std::string>& names = layout_.table.names;
    if (std::ranges::equal(fields, names)) return;
    const std::string number = layout_.node ? "" : std::to_string(nodes_.ids.size());
    const std::string_view node = !layout_.node ? number : *layout_.node < width ? fields[*layout_.node] : "";
    if (node.empty()) record.fail("has no node", "If the nodes are in another column, set `columns`.");
    if (!layout_.others.empty() &&
        (names.empty() ? !layout_.pairs && width > layout_.others.size() + 1 : width > names.size())) {
      record.fail(concat({"has ", counted(width, "field"), " where the ", names.empty() ? "table" : "header",
                          " has ", std::to_string(layout_.table.width())}),
                  "Put quotes around a field that holds the delimiter.");
    }
    if (is_missing(node) &&
        (layout_.has_idless_rows || node == "\\N" || (node == "null" && !record.noun.empty()))) {
      if (!std::exchange(has_idless_, true))
        nodes_.warnings.push_back(concat({record.describe("has no id"), " Such rows were skipped."}));
      return;
    }
    others_.clear();
    for (const std::size_t column : layout_.others) others_.push_back(column < width ? fields[column] : "");
    for (std::size_t column = 0; layout_.others.empty() && column < width; ++column) {
      if (column != layout_.node) others_.push_back(fields[column]);
    }
    if (layout_.pairs) return add_tags(nodes_.ids.intern(node), record);
    if (record.noun.empty() && is_total_name(node) && std::ranges::none_of(others_, is_word))
      return nodes_.warnings.push_back(record.describe("is a row of totals, and was skipped"));
    const Node known = nodes_.ids.size();
    const Node row = nodes_.ids.intern(node);
    if (row < known && first_repeat_.empty()) first_repeat_ = record.describe("repeats a node");
    cells_.add_row(row, others_);
  }

  void add_tags(Node node, const Record& record) {
    std::optional<double> value = 1;
    if (valued()) {
      if (is_missing(others_[1])) return;
      value = parse_decimal(others_[1]);
      if (!value || !std::isfinite(*value)) record.fail("has a value that is not a finite number");
      others_.pop_back();
    }
    for (const std::string_view field : others_) {
      if (is_missing(field)) continue;
      for_each_tag(field, layout_.tags, [&](std::string_view tag) {
        if (!tag.empty()) taggings_.push_back({node, tags_.intern(tag), *value});
      });
    }
    if (taggings_.size() > CellStore::most_cells)
      record.fail("is past the limit of 100 million labels or features", {}, ErrorCode::too_large);
  }

  // A file of pairs that is sorted by feature repeats no node at its start.
  void review_repeats() {
    const bool are_codes = layout_.others.size() == 1 && layout_.table.columns[layout_.others[0]].whole();
    const bool many = rows_per_duplicate * (cells_.rows() - nodes_.ids.size()) >= cells_.rows();
    if (layout_.may_be_pairs && !options_.pairs && (are_codes || many)) {
      Readings readings(options_);
      readings.add("A row for each feature of a node").pairs = true;
      readings.add("A row for each node, and repeats are gathered").pairs = false;
      readings.ask(first_repeat_);
    }
    nodes_.warnings.push_back(
        concat({first_repeat_, " A node gets the texts of all its rows, and the mean of their numbers."}));
  }

  NodeLayout layout_;
  const ReaderOptions& options_;
  NodeTable& nodes_;
  std::vector<std::string_view> others_;
  CellStore cells_;
  IdTable taken_names_;
  std::string first_repeat_;
  bool has_idless_ = false;
  IdTable tags_;
  std::vector<Tagging> taggings_;
};

}  // namespace

std::unique_ptr<RowParser> node_rows_parser(const Table& table, const ReaderOptions& options,
                                            GraphBuilder& builder) {
  return std::make_unique<NodeRowsParser>(detect_nodes(table, options), options, builder);
}

}  // namespace n2v
