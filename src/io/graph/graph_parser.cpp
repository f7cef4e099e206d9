#include <algorithm>
#include <utility>

#include "io/graph/edge_layout.hpp"
#include "io/graph/format.hpp"
#include "io/graph/parser.hpp"
#include "text/json.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// Whether JSON is an array of a table's rows, as opposed to one of [source, target, weight?].
bool holds_rows(std::string_view json) {
  json.remove_prefix(1);
  const std::size_t start = json.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos || json[start] != '[') return false;
  std::size_t values = 0;
  bool word_third = false;
  bool nested = false;
  for_each_member(json.substr(start), [&](std::string_view, std::string_view value) {
    nested = nested || value[0] == '[' || value[0] == '{';
    if (++values == 3) word_third = value[0] == '"' && !is_number(value.substr(1, value.size() - 2));
  });
  const bool square = values == 3 && json.size() < 400 && std::ranges::count(json, '[') == 3 &&
                      json.find('"') == std::string_view::npos;
  return !nested && (values > 3 || word_third || square);
}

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

std::unique_ptr<Parser> graph_parser(const Sample& sample, const ReaderOptions& options,
                                     GraphBuilder& builder) {
  Format& format = builder.report.format =
      options.from_objects ? options.format.value_or(Format::node_link) : detect_format(sample, options);
  if (format == Format::gml) return gml_parser(options, builder);
  if ((options.from_objects || looks_like_json(sample.text())) && options.format != Format::node_link) {
    const std::string_view json =
        sample.text().substr(std::min(sample.text().find_first_of("[{"), sample.text().size()));
    const auto& source = options.column(Role::source);
    const bool by_position = source && source->position;
    if (json.starts_with('[') && (options.format || by_position || holds_rows(json)))
      return json_rows_parser(options, builder);
    format = Format::node_link;
  }
  if (format == Format::node_link) return node_link_parser(options, builder);

  Table table = split_table(sample, settled(options, format, sample),
                            format == Format::edge_list ? names_edges : nullptr);
  if (format == Format::edge_list && !options.format && !is_konect(table))
    format = detect_shape(below_title(table), sample.whole(), options);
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
