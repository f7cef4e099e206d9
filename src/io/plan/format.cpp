#include "io/plan/format.hpp"

#include <algorithm>

#include "text/text.hpp"

namespace n2v {
namespace {

constexpr auto npos = std::string_view::npos;

[[noreturn]] void refuse(std::string_view format) {
  throw Error(ErrorCode::invalid_input,
              concat({"The input is ", format, ". Save the data as CSV, with a row for each edge or node."}));
}

// `start` is in lower case.
std::optional<Format> announced_format(std::string_view start) {
  if (start.starts_with("%%matrixmarket") || start.starts_with("%matrixmarket")) return Format::matrix_market;
  if (start.starts_with("<!doctype html") || start.starts_with("<html")) refuse("a web page");
  if (start.starts_with("<?xml") || start.starts_with("<graphml") || start.starts_with("<gexf"))
    refuse("XML");
  if (start.starts_with("{\\rtf")) refuse("rich text");
  if (start.starts_with("version https://git-lfs")) refuse("a Git LFS pointer, not the file itself");
  const bool fenced = start.starts_with("```") || start.starts_with("//") || start.starts_with("/*");
  for (int lines = 0; lines < 8 && !start.empty();) {
    std::string line(trimmed(take_line(start)));
    if (fenced && lines == 0 && looks_like_json(start))
      refuse("JSON below a comment or a code fence, which JSON does not allow");
    std::ranges::replace(line, '\t', ' ');
    std::string_view rest = line;
    const std::string_view word = take_until(rest, ' ');
    rest = trimmed(rest);
    if (word == "graph[" || (word == "graph" && (rest.empty() ? trimmed(start) : rest).starts_with('[')))
      return Format::gml;
    if (is_one_of(word, "*vertices *network *partition *arcs *edges")) return Format::pajek;
    if (word == "p" && is_one_of(take_until(rest, ' '), "edge edges col sp max min tw") &&
        trimmed(rest).find(' ') != npos)
      return Format::dimacs;
    if (is_one_of(word, "graph digraph strict") && line.find('{') != npos &&
        (word == "digraph" || !line.ends_with('}')))
      refuse("Graphviz DOT");
    if (word.starts_with("nodedef>")) refuse("GDF");
    if (word == "dl" && (rest.empty() || rest.starts_with("n=") || rest.starts_with("n =")))
      refuse("UCINET's DL");
    lines += !(word.empty() || word == "c" || word[0] == '%' || word[0] == '#');
  }
  return std::nullopt;
}

bool is_whole(std::string_view text) { return parse_whole(text).has_value(); }
bool is_zero(std::string_view cell) { return cell.empty() || cell == "0" || parse_number(cell) == 0; }

// A line of counts, then a line for each node with its neighbours, each of which lists it in turn.
bool is_metis(const SampleRows& rows, bool whole, const ReaderOptions& options) {
  const auto& counts = rows[0].fields;
  const auto ragged = [&](const SampleRow& row) { return row.fields.size() != counts.size(); };
  const auto numbers = [](const SampleRow& row) { return std::ranges::all_of(row.fields, is_whole); };
  const std::string name = lower_case(options.file_name);
  const bool named = name.ends_with(".graph") || name.ends_with(".metis");
  // In a cycle, every row has two numbers, like an edge.
  const bool cycle = named && counts.size() == 2 && counts[0] == counts[1] &&
                     (rows.size() == Table::most_sampled || counts[0] == std::to_string(rows.size() - 1));
  if (counts.size() < 2 || counts.size() > 4 || !(cycle || std::ranges::any_of(rows, ragged)) ||
      !std::ranges::all_of(rows, numbers))
    return false;
  const std::uint32_t nodes = parse_whole(counts[0]).value_or(0);
  if (rows.size() - 1 > nodes || rows[0][2].find_first_not_of("01") != npos) return false;
  std::size_t fields = 0;
  for (const SampleRow& row : std::span(rows).subspan(1)) fields += row.fields.size();
  const bool varied = std::ranges::any_of(rows, [&](const SampleRow& row) {
    return row.fields.size() != rows.commonest_width() && &row != rows.data();
  });
  return named || (whole && rows.size() < Table::most_sampled && counts.size() == 2
                       ? fields == 2 * parse_number(counts[1]).value_or(0)
                       : varied && rows.widest() > 3);
}

bool heads_column(std::string_view label, Names names) {
  return std::ranges::find(names, label) != names.end();
}

// What the cells of a table show, if it is taken for a matrix.
struct Cells {
  std::size_t zeros = 0;
  std::size_t words = 0;
  bool flags = true;  // Each is 0 or 1.
  bool symmetric = true;
  bool hollow = true;  // The diagonal is empty.
};

Cells survey_cells(std::span<const SampleRow> rows, std::size_t first_column, std::size_t width) {
  const auto cell = [&](std::size_t row, std::size_t column) { return rows[row][first_column + column]; };
  Cells cells;
  // Words in a quarter of the cells settle that it is no matrix.
  for (std::size_t row = 0; row < rows.size() && 4 * cells.words <= rows.size() * width; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      const std::string_view text = cell(row, column);
      const bool zero = is_zero(text);
      cells.zeros += zero;
      cells.words += is_word(text);
      cells.flags = cells.flags && (zero || parse_number(text) == 1);
      cells.hollow = cells.hollow && (column != row || zero || is_missing(text));
      cells.symmetric = cells.symmetric && (column >= rows.size() || text == cell(column, row));
    }
  }
  return cells;
}

// PyTorch Geometric's row of sources above a row of targets.
bool is_edge_index(const SampleRows& rows) {
  const auto is_index = [](std::string_view text) { return parse_whole(text, 0, 1e8).has_value(); };
  return rows.size() == 2 && rows[0].fields.size() == rows[1].fields.size() && rows.widest() > 3 &&
         std::ranges::all_of(rows[0].fields, is_index) && std::ranges::all_of(rows[1].fields, is_index);
}

}  // namespace

Format detect_format(const Sample& sample, const ReaderOptions& options) {
  if (options.format) return *options.format;
  if (looks_like_json(sample.text())) return Format::node_link;
  std::string start = lower_case(sample.text().substr(0, 1 << 14));
  start.erase(0, start.find_first_not_of(" \t\r\n"));
  if (const auto format = announced_format(start)) return *format;
  const std::string name = lower_case(options.file_name);
  if (name.ends_with(".sif")) return Format::sif;
  if (name.ends_with(".adjlist") || name.ends_with(".adj")) return Format::adjacency_list;
  return name.ends_with(".mtx") ? Format::matrix_market : Format::edge_list;
}

std::optional<Content> named_content(const Table& table) {
  const Names names = std::span(table.names).first(std::min(table.names.size(), Table::most_judged));
  const std::vector<EndName> parsed(names.begin(), names.end());
  for (const EndName& source : parsed) {
    const auto is_target = [&](const EndName& target) {
      return source.pairing_with(target) >= Pairing::one_kind;
    };
    const std::size_t column = &source - parsed.data();
    if (std::ranges::any_of(parsed, is_target) &&
        (is_source_name(names[column]) || !table.columns[column].measures()))
      return Content::graph;
  }
  const bool keyed = std::ranges::any_of(names, [](const std::string& name) { return node_rank(name) > 2; });
  const bool labelled =
      !names.empty() && (node_rank(names[0]) > 3 || (names.size() == 2 && node_rank(names[0]) > 0 &&
                                                     is_one_of(plain_name(names[1]), "label class")));
  return labelled || (keyed && std::ranges::count_if(
                                   parsed, [](const EndName& name) { return name.thing != name.word; }) < 2)
             ? std::optional(Content::nodes)
             : std::nullopt;
}

MatrixLabels detect_matrix_labels(const Table& table, const ReaderOptions& options) {
  const SampleRows& rows = table.rows;
  if (rows.size() < 2) return {};
  const bool corner = rows[0][0].empty() && !rows[1][0].empty() && !rows.back()[0].empty();
  // R leaves the corner out.
  const bool short_header =
      rows[0].fields.size() + 1 == rows[1].fields.size() && rows[0].text.starts_with('"');
  const bool columns = options.header.value_or(
      corner || short_header || is_word(rows[0].fields.back()) ||
      (is_word(rows[0][0]) && !is_word(rows[1][0])) ||
      heads_column(rows[1][0],
                   std::span(rows[0].fields).subspan(1, is_word(rows[1][0]) && rows[0].fields.size() > 1)));
  const bool word_above_numbers = is_word(rows[0][0]) && rows[0][1] == rows[1][0];
  return {columns, is_word(rows.back()[0]) || (columns && (corner || short_header || word_above_numbers))};
}

Format detect_shape(const Table& table, bool whole, const ReaderOptions& options) {
  const SampleRows& all = table.rows;
  if (all.size() < 2 || options.column(Role::source)) return Format::edge_list;
  if (table.dialect.delimiter == ' ' && is_metis(all, whole, options)) return Format::metis;
  if (all.widest() < 3) return Format::edge_list;
  if (is_edge_index(all)) return Format::edge_index;

  const MatrixLabels labels = detect_matrix_labels(table, options);
  const bool totals = labels.rows && all.size() > 2 && is_total_name(all.back()[0]);
  const auto rows = std::span(all).first(all.size() - totals).subspan(labels.columns);
  const std::size_t width = all.widest() - labels.rows;
  const Names names = std::span(all[0].fields).last(std::min(width, all[0].fields.size()));
  const auto is_ragged = [&](const SampleRow& row) { return row.fields.size() != all[0].fields.size(); };
  if (!labels.columns && table.dialect.delimiter == ' ' && std::ranges::any_of(rows, is_ragged))
    return Format::edge_list;

  const auto [zeros, words, flags, symmetric, hollow] = survey_cells(rows, labels.rows, width);
  const bool named_alike =
      labels.columns && labels.rows && rows.size() > 1 &&
      std::ranges::all_of(rows, [&](const SampleRow& row) { return heads_column(row[0], names); });
  // A few words among the cells of an evident matrix are faults, which reading it will report.
  const bool evident = named_alike && all[0][0].empty() && is_word(rows[0][0]);
  if (words > 0 && !(evident && 4 * words <= rows.size() * width)) return Format::edge_list;

  const bool square = whole && all.size() < Table::most_sampled ? rows.size() == width : rows.size() <= width;
  const bool sparse = 4 * zeros >= rows.size() * width;
  const bool edges_named = labels.columns && std::ranges::any_of(names, is_target_name);
  if (named_alike || (width > 2 && !edges_named && square && symmetric && (hollow || width > 3)))
    return Format::adjacency_matrix;
  if (edges_named || width < 3) return Format::edge_list;
  if (square && (hollow || (flags && width > 3))) {
    if (width > 3 && !(labels.columns && labels.rows)) return Format::adjacency_matrix;
    Readings readings(options);
    readings.add("A matrix whose rows and columns are the same nodes").format = Format::adjacency_matrix;
    readings.add("A matrix whose rows and columns are two kinds of node").format = Format::incidence_matrix;
    if (!labels.rows) readings.add("An edge on each row").format = Format::edge_list;
    readings.ask("The table is square.");
  }
  if (labels.columns && labels.rows)
    return sparse && (flags || width > 3) ? Format::incidence_matrix : Format::edge_list;
  if (square && sparse && width > 4) return Format::adjacency_matrix;
  return flags && width > 3 ? Format::incidence_matrix : Format::edge_list;
}

}  // namespace n2v
