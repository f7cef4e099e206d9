#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "io/graph/builder.hpp"
#include "io/graph/packed_edges.hpp"
#include "text/detect/table.hpp"

namespace n2v {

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
void describe(const Table& table, Report& report);

// The parser for whatever format the sample has. It feeds `builder`, and keeps references to it and to
// `options`, as do the parsers of each format below.
std::unique_ptr<Parser> graph_parser(const Sample& sample, const ReaderOptions& options,
                                     GraphBuilder& builder);

// These take a table that is split, with any header still among its rows.
std::unique_ptr<Parser> edge_list_parser(Table, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> neighbor_list_parser(Table, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> matrix_parser(const Table&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> edge_index_parser(const Table&, GraphBuilder&);
std::unique_ptr<Parser> matrix_market_parser(const Table&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> metis_parser(const Table&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> dimacs_parser(const Table&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> pajek_parser(const Table&, const ReaderOptions&, GraphBuilder&);

std::unique_ptr<Parser> node_link_parser(const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> json_rows_parser(const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> gml_parser(const ReaderOptions&, GraphBuilder&);

// For formats that number their nodes: the count that a file declares, which must be within the limit.
std::uint32_t declared_count(const Record& record, std::size_t column, std::uint32_t limit);
// The id of the node that a field numbers from 1 to `nodes`.
std::string numbered_node(const Record& record, std::size_t column, std::uint32_t nodes);
// Refuses a file that has more or fewer of something than it declares.
void check_count(std::uint64_t declared, std::uint64_t found, std::string_view noun);

}  // namespace n2v
