#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "io/graph/builder.hpp"
#include "text/detect/table.hpp"

namespace n2v {

// Reads one format. It is given the whole text in chunks, from the start of the sample on.
class Parser {
 public:
  virtual ~Parser() = default;
  virtual void append(std::string_view chunk) = 0;
  virtual void close() = 0;
  // May add warnings, once the graph is built.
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

// Each of these feeds `builder`, and keeps references to it and to `options`.
std::unique_ptr<Parser> edge_list_parser(const Sample&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> neighbor_list_parser(const Sample&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> matrix_market_parser(const Sample&, const ReaderOptions&, GraphBuilder&);
std::unique_ptr<Parser> node_link_parser(const ReaderOptions&, GraphBuilder&);

}  // namespace n2v
