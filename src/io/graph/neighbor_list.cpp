// Adjacency lists, "node neighbour…", and Cytoscape's SIF, "node relation neighbour…".
#include <algorithm>
#include <utility>

#include "io/graph/parser.hpp"

namespace n2v {
namespace {

class NeighborListParser final : public RowParser {
 public:
  NeighborListParser(const Table& table, const ReaderOptions& options, GraphBuilder& builder)
      : RowParser(table),
        builder_(builder),
        first_neighbor_(builder.report.format == Format::sif ? 2 : 1),
        colons_(std::ranges::all_of(table.rows, [](const SampleRow& row) { return row[0].ends_with(':'); })) {
    builder.begin();
    describe(table, options, builder.report);
  }

 private:
  void add_row(const Record& record, std::size_t width) override {
    std::string_view node = record.fields[0];
    if (colons_ && node.ends_with(':')) node.remove_suffix(1);
    if (node.empty()) record.fail("has no source");
    if (width == 1) {
      builder_.add_node(node, 0);
      return;
    }
    if (width == first_neighbor_) record.fail("has a relation but no target");
    for (std::size_t column = first_neighbor_; column < width; ++column) {
      const std::string_view neighbor = record.fields[column];
      if (neighbor.starts_with("{'") || neighbor == "{}") {
        record.fail("has edge attributes, which an adjacency list cannot hold",
                    "Save the graph as an edge list.");
      }
      if (!neighbor.empty())
        builder_.add_edge(node, neighbor, {}, false, first_neighbor_ > 1 ? record.fields[1] : "");
    }
  }

  GraphBuilder& builder_;
  std::size_t first_neighbor_;
  bool colons_;  // As in "1: 2 3".
};

bool knows_header(Names names) {
  return names.size() == 3 && EndName(names[0]).pairing_with(EndName(names[2])) >= Pairing::one_kind;
}

}  // namespace

std::unique_ptr<RowParser> neighbor_list_parser(Table table, const ReaderOptions& options,
                                                GraphBuilder& builder) {
  const bool named =
      builder.report.format == Format::sif && !table.rows.empty() && knows_header(table.rows[0].fields);
  if (options.header.value_or(named)) table = with_header(std::move(table), options, knows_header);
  return std::make_unique<NeighborListParser>(table, options, builder);
}

}  // namespace n2v
