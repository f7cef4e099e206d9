#include <algorithm>
#include <utility>

#include "io/graph/parser.hpp"
#include "io/plan/edges.hpp"
#include "io/plan/format.hpp"
#include "io/plan/nodes.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// A matrix may have lines of text above it, as a spreadsheet's title.
Table below_title(Table table) {
  const auto is_title = [](const SampleRow& row) { return row.fields.size() == 1 && !is_number(row[0]); };
  const auto first = std::ranges::find_if_not(table.rows, is_title);
  if (first == table.rows.end() || first->fields.size() < 3) return table;
  table.first_line = first->line;
  table.rows.erase(table.rows.begin(), first);
  return table;
}

// The options with what a format's own rules settle.
ReaderOptions settled(ReaderOptions options, Format format, const Sample& sample) {
  const bool spaced = format == Format::matrix_market || format == Format::metis ||
                      format == Format::dimacs || format == Format::pajek;
  if (spaced && !options.delimiter) options.delimiter = " ";
  if (spaced && !options.comment) options.comment = "%";
  // In SIF, names may hold spaces if the file has a tab.
  if (format == Format::sif && !options.delimiter)
    options.delimiter = sample.text().find('\t') == std::string_view::npos ? " " : "\t";
  return options;
}

}  // namespace

std::unique_ptr<Parser> choose_parser(const Sample& sample, const ReaderOptions& options,
                                      GraphBuilder& builder) {
  Format& format = builder.report.format =
      options.from_objects ? Format::node_link : detect_format(sample, options);
  if (format == Format::gml) return gml_parser(options, builder);
  if (format == Format::node_link || looks_like_json(sample.text()))
    return json_parser(sample.text(), options, builder);
  const bool edges = options.content == Content::graph;
  if (!edges && format != Format::pajek) format = Format::edge_list;
  const KnowsHeader knows = format != Format::edge_list ? nullptr : edges ? names_edges : names_nodes;
  return table_parser(split_table(sample, settled(options, format, sample), knows),
                      sample.whole() && !options.partial, options, builder);
}

std::unique_ptr<RowParser> table_parser(Table table, bool whole, const ReaderOptions& options,
                                        GraphBuilder& builder) {
  Format& format = builder.report.format;
  if (options.content != Content::graph && format != Format::pajek)
    return node_rows_parser(table, options, builder);
  if (format == Format::edge_list && !options.format && !is_konect(table))
    format = detect_shape(below_title(table), whole, options);
  switch (format) {
    case Format::adjacency_list:
    case Format::sif:
      return neighbor_list_parser(std::move(table), options, builder);
    case Format::adjacency_matrix:
    case Format::incidence_matrix:
      return matrix_parser(below_title(table), options, builder);
    case Format::edge_index:
      return edge_index_parser(below_title(table), builder);
    case Format::matrix_market:
      return matrix_market_parser(table, options, builder);
    case Format::metis:
      return metis_parser(below_title(table), options, builder);
    case Format::dimacs:
      return dimacs_parser(table, options, builder);
    case Format::pajek:
      return pajek_parser(table, options, builder);
    default:
      return edge_list_parser(std::move(table), options, builder);
  }
}

}  // namespace n2v
