// Matrix Market's coordinate format. A general square matrix is a directed graph, a symmetric one is
// undirected, and a rectangular one is bipartite.
#include <array>
#include <cmath>

#include "io/graph/parser.hpp"
#include "io/graph/weights.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// A whole number from `least` to `most`.
std::optional<std::uint32_t> whole_number(std::string_view text, double least, double most) {
  const double value = parse_number(text).value_or(-1);
  if (value >= least && value <= most && value == std::floor(value)) return static_cast<std::uint32_t>(value);
  return std::nullopt;
}

class MatrixMarketParser final : public RowParser {
 public:
  MatrixMarketParser(const Table& table, const ReaderOptions& options, GraphBuilder& builder)
      : RowParser(table), options_(options), builder_(builder) {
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
    describe(table, builder.report);
  }

  void close() override {
    RowParser::close();
    weights_.check_marks();
    if (entries_ == declared_entries_) return;
    throw Error(ErrorCode::invalid_input,
                concat({"The matrix declares ", counted(declared_entries_, "value"), " but has ",
                        std::to_string(entries_), ". The file may be cut short."}));
  }

 private:
  void read_size(const Record& record, std::size_t width) {
    const auto count = [&](std::size_t column) {
      const auto value = width == 3 ? whole_number(record.fields[column], 0, 4e9) : std::nullopt;
      if (width == 3 && !value && parse_number(record.fields[column]) > 4e9) return UINT32_MAX;
      if (!value)
        record.fail("should give the matrix's rows, columns and entries",
                    "If it is an edge, set `format` to \"edge-list\".");
      return *value;
    };
    size_ = {count(0), count(1)};
    declared_entries_ = count(2);
    builder_.begin(size_[0] != size_[1]);
    const double nodes = builder_.bipartite() ? 1.0 * size_[0] + size_[1] : std::max(size_[0], size_[1]);
    if (nodes > IdTable::most_ids || declared_entries_ > GraphBuilder::most_rows) {
      record.fail("declares more than the limit of 16 million nodes or 100 million edges", {},
                  ErrorCode::too_large);
    }
    if ((general_ && !builder_.bipartite()) || options_.directed == true) builder_.say_directed();
    for (const int side : {0, 1}) {
      if (side == 1 && !builder_.bipartite() && size_[1] <= size_[0]) break;
      for (std::uint32_t index = 1; index <= size_[side]; ++index)
        builder_.add_node(std::to_string(index), side);
    }
    sized_ = true;
  }

  void add_row(const Record& record, std::size_t width) override {
    if (!sized_) return read_size(record, width);
    if (width < 2) record.fail("has no target");
    std::array<std::string, 2> ends;
    for (const int side : {0, 1}) {
      const auto index = whole_number(record.fields[side], 1, size_[side]);
      if (!index) record.fail(concat({"has an index that is not from 1 to ", std::to_string(size_[side])}));
      ends[side] = std::to_string(*index);
    }
    std::optional<double> weight;
    if (weighted_ && width > 2) weight = weights_.read(record.fields[2], record);
    if (weighted_ && needs_weights_ && !weight) record.fail("has no weight");
    builder_.add_edge(ends[0], ends[1], weight, symmetric_);
    if (symmetric_ && builder_.bipartite() && ends[0] != ends[1])
      builder_.add_edge(ends[1], ends[0], weight, true);
    ++entries_;
  }

  const ReaderOptions& options_;
  GraphBuilder& builder_;
  WeightReader weights_{' '};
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

std::unique_ptr<Parser> matrix_market_parser(const Sample& sample, const ReaderOptions& options,
                                             GraphBuilder& builder) {
  ReaderOptions settled = options;
  settled.delimiter = options.delimiter.value_or(' ');
  settled.comment = options.comment.value_or("%");
  return std::make_unique<MatrixMarketParser>(detect_table(sample, settled), options, builder);
}

}  // namespace n2v
