// Dense tables of edges: adjacency and incidence matrices, and PyTorch Geometric's two rows of ends.
#include <algorithm>
#include <bit>

#include "io/graph/parser.hpp"
#include "io/graph/weights.hpp"
#include "io/plan/format.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

class MatrixParser final : public RowParser {
 public:
  MatrixParser(const Table& table, const ReaderOptions& options, GraphBuilder& builder)
      : RowParser(table),
        builder_(builder),
        labels_(detect_matrix_labels(table, options)),
        weights_(options, table.dialect.delimiter),
        square_(builder.report.format == Format::adjacency_matrix),
        widest_(table.rows.widest()) {
    describe(table, options, builder.report);
    builder.report.header = labels_.columns;
    builder.begin(!square_, {square_ ? "" : "row", "column"});
  }

  void close() override {
    RowParser::close();
    weights_.check_marks();
    // The last cells of every row may be blank.
    if (square_ && !labels_.columns) width_ = std::max<std::size_t>(width_, rows_.size() * blanks_);
    if (square_ && width_ != rows_.size()) {
      throw Error(ErrorCode::invalid_input,
                  concat({"The adjacency matrix has ", counted(rows_.size(), "row"), " and ",
                          counted(width_, "column"),
                          ". If they are two kinds of node, set `format` to \"incidence-matrix\"."}));
    }
    const std::vector<Node> column_rows = name_columns();
    for (Node row = 0; row < rows_.size(); ++row) builder_.add_node(rows_[row], 0);
    for (Node column = 0; !square_ && column < width_; ++column) builder_.add_node(columns_[column], 1);
    if (square_ && is_directed(column_rows)) builder_.say_directed();
    for (const auto& [row, column, weight] : cells_) {
      builder_.add_edge(rows_[row], square_ ? rows_[column_rows[column]] : columns_[column], weight);
    }
  }

 private:
  struct Cell {
    Node row;
    Node column;
    double weight;
  };

  static void add_name(IdTable& names, std::string_view name, const Record& record) {
    if (name.empty()) record.fail("lacks the name of a row or a column of the matrix");
    if (const Node known = names.size(); names.intern(name) < known)
      record.fail(concat({"repeats the name ", excerpt(name)}));
  }

  void add_row(const Record& record, std::size_t width) override {
    std::span fields = std::span(record.fields).first(width);
    if (labels_.columns && columns_.size() == 0) {
      if (labels_.rows && width >= widest_ && width > 1) fields = fields.subspan(1);
      for (const std::string_view name : fields) add_name(columns_, name, record);
      width_ = columns_.size();
      return;
    }
    if (labels_.rows && is_total_name(fields[0])) return;
    if (labels_.rows) add_name(rows_, fields[0], record);
    // Without a header, rows are called by their positions.
    if (!labels_.rows)
      rows_.intern(square_ && rows_.size() < columns_.size() ? std::string(columns_[rows_.size()])
                                                             : std::to_string(rows_.size()));
    fields = fields.subspan(labels_.rows);
    if (labels_.columns && fields.size() > width_) record.fail("has more cells than the header has names");
    width_ = std::max(width_, fields.size());
    blanks_ = blanks_ || width < record.fields.size();
    for (Node column = 0; column < fields.size(); ++column) {
      if (fields[column] == "0" || is_missing(fields[column])) continue;
      const double weight = weights_.read(fields[column], record);
      if (weight != 0) cells_.push_back({rows_.size() - 1, column, weight});
    }
    if (cells_.size() > GraphBuilder::most_rows)
      record.fail("is past the limit of 100 million edges", {}, ErrorCode::too_large);
  }

  // The row of each column of a square matrix: the one of the same name if each has one, else the one in
  // the same place. R, for one, turns "Jon Snow" into "Jon.Snow" in the header only.
  std::vector<Node> name_columns() {
    for (Node column = columns_.size(); column < width_; ++column) columns_.intern(std::to_string(column));
    std::vector<Node> column_rows(width_);
    bool by_name = true;
    for (Node column = 0; column < width_; ++column) by_name = by_name && rows_.find(columns_[column]);
    for (Node column = 0; column < width_; ++column)
      column_rows[column] = by_name ? rows_.find(columns_[column]).value_or(0) : column;
    return column_rows;
  }

  // Unless it is symmetric or only one triangle is filled. Mirror images cancel in the sum of the hashes.
  [[nodiscard]] bool is_directed(const std::vector<Node>& column_rows) const {
    std::uint64_t imbalance = 0;
    std::array<bool, 2> triangles{};
    for (const auto& [row, position, weight] : cells_) {
      const Node column = column_rows[position];
      if (row == column) continue;
      std::uint64_t hash =
          (std::uint64_t{std::min(row, column)} << 32 | std::max(row, column)) * 0x9E3779B97F4A7C15;
      hash = (hash ^ hash >> 32 ^ std::rotr(std::bit_cast<std::uint64_t>(weight), 40)) * 0x9E3779B97F4A7C15;
      imbalance += row < column ? hash ^ hash >> 32 : 0 - (hash ^ hash >> 32);
      triangles[row < column] = true;
    }
    return imbalance != 0 && triangles[0] && triangles[1];
  }

  GraphBuilder& builder_;
  MatrixLabels labels_;
  WeightReader weights_;
  bool square_;
  std::size_t widest_;
  std::size_t width_ = 0;
  bool blanks_ = false;
  IdTable rows_;
  IdTable columns_;
  std::vector<Cell> cells_;
};

class EdgeIndexParser final : public RowParser {
 public:
  EdgeIndexParser(const Table& table, GraphBuilder& builder) : RowParser(table), builder_(builder) {
    builder.begin();
  }

 private:
  void add_row(const Record& record, std::size_t width) override {
    const auto fields = std::span(record.fields).first(width);
    if (std::ranges::count(fields, "") > 0) record.fail("has an empty field");
    if (++rows_ == 1) return sources_.assign(fields.begin(), fields.end());
    if (rows_ > 2 || width != sources_.size())
      record.fail("does not fit an edge index, which is two rows of one length");
    for (std::size_t edge = 0; edge < width; ++edge) builder_.add_edge(sources_[edge], fields[edge]);
  }

  GraphBuilder& builder_;
  std::vector<std::string> sources_;
  int rows_ = 0;
};

}  // namespace

std::unique_ptr<RowParser> matrix_parser(const Table& table, const ReaderOptions& options,
                                         GraphBuilder& builder) {
  return std::make_unique<MatrixParser>(table, options, builder);
}

std::unique_ptr<RowParser> edge_index_parser(const Table& table, GraphBuilder& builder) {
  return std::make_unique<EdgeIndexParser>(table, builder);
}

}  // namespace n2v
