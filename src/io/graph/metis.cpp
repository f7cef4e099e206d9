// METIS: "nodes edges [flags [constraints]]", then a line for each node in turn, with its neighbours.
// A node without neighbours has an empty line.
#include "io/graph/parser.hpp"
#include "io/graph/weights.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// Comments have to be seen, since lines are counted.
Table with_comments_as_rows(Table table) {
  table.dialect.comment_marks = "";
  return table;
}

class MetisParser final : public RowParser {
 public:
  MetisParser(const Table& table, const ReaderOptions& options, GraphBuilder& builder)
      : RowParser(with_comments_as_rows(table)), builder_(builder), weights_(options, ' ') {
    describe(table, options, builder.report);
    builder.begin();
  }

  void close() override {
    RowParser::close();
    check_count(2ULL * edges_, ends_, "METIS neighbour");
  }

 private:
  void read_size(const Record& record, std::size_t width) {
    nodes_ = declared_count(record, 0, IdTable::most_ids);
    edges_ = declared_count(record, 1, GraphBuilder::most_rows / 2);
    // The digits say whether there are node sizes, node weights and edge weights.
    const std::uint32_t flags = width > 2 ? declared_count(record, 2, UINT32_MAX) : 0;
    const std::uint32_t constraints = width > 3 ? declared_count(record, 3, IdTable::most_ids) : 1;
    node_fields_ = (flags / 100 != 0) + (flags / 10 % 10 != 0) * constraints;
    weighted_ = flags % 10 != 0;
    for (std::uint32_t node = 1; node <= nodes_; ++node) builder_.add_node(std::to_string(node), 0);
    other_lines_ = record.line;
  }

  void add_row(const Record& record, std::size_t width) override {
    if (record.fields[0].starts_with('%')) {
      other_lines_ += other_lines_ > 0;
      return;
    }
    if (other_lines_ == 0) return read_size(record, width);
    const std::uint64_t node = record.line - other_lines_;
    if (node > nodes_)
      record.fail(concat({"is past the ", counted(nodes_, "node"), " that this METIS file declares"}));
    for (std::size_t column = node_fields_; column < width; column += 1 + weighted_, ++ends_) {
      std::optional<double> weight;
      if (weighted_) weight = weights_.read(column + 1 < width ? record.fields[column + 1] : "", record);
      builder_.add_edge(std::to_string(node), numbered_node(record, column, nodes_), weight);
    }
  }

  GraphBuilder& builder_;
  WeightReader weights_;
  std::uint32_t nodes_ = 0;
  std::uint32_t edges_ = 0;
  std::uint64_t ends_ = 0;
  std::uint64_t other_lines_ = 0;  // Those so far that are no node's.
  std::size_t node_fields_ = 0;
  bool weighted_ = false;
};

}  // namespace

std::unique_ptr<RowParser> metis_parser(const Table& table, const ReaderOptions& options,
                                        GraphBuilder& builder) {
  return std::make_unique<MetisParser>(table, options, builder);
}

}  // namespace n2v
