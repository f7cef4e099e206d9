// DIMACS: comments "c …", the problem "p kind nodes edges", then arcs "a from to value" or edges "e u v".
#include "io/graph/parser.hpp"
#include "io/graph/weights.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

class DimacsParser final : public RowParser {
 public:
  DimacsParser(const Table& table, const ReaderOptions& options, GraphBuilder& builder)
      : RowParser(table), options_(options), builder_(builder), weights_(options, ' ') {
    builder.begin();
  }

  void close() override {
    RowParser::close();
    // Many published files count each undirected edge twice.
    if (2ULL * builder_.report.rows != edges_ && builder_.report.rows != 2ULL * edges_)
      check_count(edges_, builder_.report.rows, "DIMACS edge");
  }

 private:
  void read_problem(const Record& record) {
    nodes_ = declared_count(record, 2, IdTable::most_ids);
    edges_ = declared_count(record, 3, GraphBuilder::most_rows);
    for (std::uint32_t node = 1; node <= nodes_; ++node) builder_.add_node(std::to_string(node), 0);
    const bool far = is_one_of(record.fields[1], "sp min");
    weighted_ = options_.weighted.value_or(!far);
    if (far && !options_.weighted) {
      builder_.report.warnings.emplace_back(
          "Ignored the arcs' lengths or costs, since a weight says how close two nodes are. Set `weighted` "
          "to true to use them.");
    }
  }

  void add_row(const Record& record, std::size_t width) override {
    const std::string_view type = record.fields[0];
    if (type.starts_with('c') || type == "n") return;
    if (type == "p" && nodes_ == 0) return read_problem(record);
    // PACE's files leave the "e" out.
    const std::size_t first = type == "a" || type == "e";
    if (first == 0 && !is_number(type)) record.fail("is no line of a DIMACS graph");
    if (type == "a") builder_.say_directed();
    std::optional<double> weight;
    if (weighted_ && width > first + 2) weight = weights_.read(record.fields[width - 1], record);
    builder_.add_edge(numbered_node(record, first, nodes_), numbered_node(record, first + 1, nodes_), weight);
  }

  const ReaderOptions& options_;
  GraphBuilder& builder_;
  WeightReader weights_;
  std::uint32_t nodes_ = 0;
  std::uint32_t edges_ = 0;
  bool weighted_ = false;
};

}  // namespace

std::unique_ptr<RowParser> dimacs_parser(const Table& table, const ReaderOptions& options,
                                         GraphBuilder& builder) {
  return std::make_unique<DimacsParser>(table, options, builder);
}

}  // namespace n2v
