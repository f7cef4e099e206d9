// Matrix Market's coordinate format. A general square matrix is a directed graph, a symmetric one is
// undirected, and a rectangular one is bipartite.
#include <algorithm>
#include <array>

#include "io/graph/parser.hpp"
#include "io/graph/weights.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

class MatrixMarketParser final : public RowParser {
 public:
  MatrixMarketParser(const Table& table, const ReaderOptions& options, GraphBuilder& builder)
      : RowParser(table), options_(options), builder_(builder), weights_(options, ' ') {
    const std::string banner = table.comments.empty() ? "" : lower_case(table.comments[0][0]);
    const auto says = [&](std::string_view word) {
      return banner.starts_with("matrixmarket") && banner.find(word) != std::string::npos;
    };
    if (says("array") || says("complex") || says("skew")) {
      table.comments[0].record().fail("declares a matrix that is dense, complex or skew-symmetric",
                                      "Save it in coordinate format, with real weights.");
    }
    symmetric_ = says("symmetric") || says("hermitian");
    general_ = says("general");
    weighted_ = !says("pattern") && options.weighted != false;
    needs_weights_ = says("real") || says("integer");
    describe(table, options, builder.report);
  }

  void close() override {
    RowParser::close();
    weights_.check_marks();
    check_count(declared_entries_, entries_, "value");
  }

 private:
  void read_size(const Record& record) {
    size_ = {declared_count(record, 0, IdTable::most_ids), declared_count(record, 1, IdTable::most_ids)};
    declared_entries_ = declared_count(record, 2, GraphBuilder::most_rows);
    builder_.begin(size_[0] != size_[1]);
    if (builder_.bipartite()) declared_count(record, 1, IdTable::most_ids - size_[0]);
    if ((general_ && !builder_.bipartite()) || options_.directed == true) builder_.say_directed();
    for (const int side : {0, 1}) {
      if (side == 1 && !builder_.bipartite() && size_[1] <= size_[0]) break;
      for (std::uint32_t index = 1; index <= size_[side]; ++index)
        builder_.add_node(std::to_string(index), side);
    }
    sized_ = true;
  }

  void add_row(const Record& record, std::size_t width) override {
    if (!sized_) return read_size(record);
    const std::array ends{numbered_node(record, 0, size_[0]), numbered_node(record, 1, size_[1])};
    std::optional<double> weight;
    if (weighted_ && width > 2) {
      // Fortran writes 1.5D+00.
      std::string value(record.fields[2]);
      std::ranges::replace_if(value, [](char c) { return c == 'D' || c == 'd'; }, 'e');
      weight = weights_.read(value, record);
    }
    if (weighted_ && needs_weights_ && !weight) record.fail("has no weight");
    builder_.add_edge(ends[0], ends[1], weight, symmetric_);
    if (symmetric_ && builder_.bipartite() && ends[0] != ends[1])
      builder_.add_edge(ends[1], ends[0], weight, true);
    ++entries_;
  }

  const ReaderOptions& options_;
  GraphBuilder& builder_;
  WeightReader weights_;
  bool symmetric_;
  bool general_;
  bool weighted_;
  bool needs_weights_;
  bool sized_ = false;
  std::array<std::uint32_t, 2> size_{};
  std::uint32_t declared_entries_ = 0;
  std::uint32_t entries_ = 0;
};

}  // namespace

std::unique_ptr<RowParser> matrix_market_parser(const Table& table, const ReaderOptions& options,
                                                GraphBuilder& builder) {
  return std::make_unique<MatrixMarketParser>(table, options, builder);
}

}  // namespace n2v
