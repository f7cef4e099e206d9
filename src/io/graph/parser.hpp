#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "io/graph/builder.hpp"
#include "text/detect/table.hpp"

namespace n2v {

// Edges from JavaScript, in place of elements in a JSON array: see bindings/ts/graph/packed-edges.ts.
struct PackedEdges {
  std::string ids;              // Each source and then its target, each followed by a NUL.
  std::vector<double> weights;  // Positive, or 0 for none.
  std::string weight_name;
};

// Reads one format. It is given the whole text in chunks, from the start of the sample on.
class Parser {
 public:
  virtual ~Parser() = default;
  virtual void append(std::string_view chunk) = 0;
  virtual void append_edges(const PackedEdges& /*edges*/) {
    throw std::logic_error("Only JSON has packed edges");
  }
  virtual void close() = 0;
  // May add warnings or ask a question, once the graph is built.
  virtual void review(NamedGraph& /*read*/) const {}
};

// A parser of delimited text, which skips to a table's data and takes it a row at a time.
class RowParser : public Parser {
 public:
  explicit RowParser(const Table& table);
  void append(std::string_view chunk) final;
  void close() override;
  // Takes a row that came from elsewhere.
  void take(const Record& record);
  [[nodiscard]] std::uint64_t first_line() const { return lines_to_skip_ + 1; }
  // Of an edge list: the columns of its sources and its targets.
  [[nodiscard]] virtual std::array<std::size_t, 2> ends() const { return {}; }

 protected:
  // `width` leaves out the empty fields at the end, and is not 0.
  virtual void add_row(const Record& record, std::size_t width) = 0;

 private:
  void drain();

  Dialect dialect_;
  RecordSplitter splitter_;
  std::uint64_t lines_to_skip_;
};

// Puts a table's delimiter, header, first rows and warnings in the report.
void describe(const Table& table, const ReaderOptions& options, Report& report);

// The parser for whatever format the sample has. It feeds `builder`, and keeps references to it and to
// `options`, as do the parsers of each format below.
std::unique_ptr<Parser> choose_parser(const Sample& sample, const ReaderOptions& options,
                                      GraphBuilder& builder);

// These take a table that is split, with any header still among its rows. The first chooses among the others.
std::unique_ptr<RowParser> table_parser(Table, bool whole, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<RowParser> node_rows_parser(const Table&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<RowParser> edge_list_parser(Table, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<RowParser> neighbor_list_parser(Table, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<RowParser> matrix_parser(const Table&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<RowParser> edge_index_parser(const Table&, GraphBuilder&);
std::unique_ptr<RowParser> matrix_market_parser(const Table&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<RowParser> metis_parser(const Table&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<RowParser> dimacs_parser(const Table&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<RowParser> pajek_parser(const Table&, const ReaderOptions&, GraphBuilder&);

std::unique_ptr<Parser> json_parser(std::string_view start, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> gml_parser(const ReaderOptions&, GraphBuilder&);

// For formats that number their nodes: the count that a file declares, which must be within the limit.
std::uint32_t declared_count(const Record& record, std::size_t column, std::uint32_t limit);
// The id of the node that a field numbers from 1 to `nodes`.
std::string numbered_node(const Record& record, std::size_t column, std::uint32_t nodes);
// Refuses a file that has more or fewer of something than it declares.
void check_count(std::uint64_t declared, std::uint64_t found, std::string_view noun);

}  // namespace n2v
