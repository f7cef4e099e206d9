#include "io/graph/warnings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/text.hpp"

namespace n2v {
namespace {

// Whether the nodes of the first row have no other edge, in a graph where such pairs are not the rule.
bool stands_alone(const NamedGraph& read, Node source, Node target) {
  const Graph& graph = read.graph;
  const auto mentions =
      std::ranges::count_if(graph.targets, [&](Node end) { return end == source || end == target; });
  const int entries = graph.directed ? 1 : 2;
  return source != target && mentions == entries &&
         std::cmp_equal(graph.degree(source) + graph.degree(target), entries) &&
         2 * read.report.counts.edges > graph.node_count();
}

void warn_of_first_row(NamedGraph& read, const EdgeLayout& layout) {
  const SampleRow& first = layout.table.rows[0];
  const auto source = read.ids.find(first[layout.source]);
  const auto target = read.ids.find(first[layout.target]);
  if (!source || !target) return;
  const bool counts = parse_number(first[1]) == read.report.rows - 1 && read.report.rows > 5 &&
                      std::abs(parse_number(first[0]).value_or(0) + 1 - read.ids.size()) <= 1;
  if (!counts && (std::ranges::any_of(first.fields, is_number) || !stands_alone(read, *source, *target)))
    return;
  read.report.warnings.push_back(
      concat({"Read line ", std::to_string(first.line), " as an edge, though it may be a header",
              counts ? " that counts the nodes and edges: " : ": ", excerpt(first.text),
              ". Set `header` to true or false."}));
}

void warn_of_ids(NamedGraph& read) {
  for (const std::string_view id :
       {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "\\N"}) {
    if (!read.ids.find(id)) continue;
    read.report.warnings.push_back(
        concat({"Read ", excerpt(id), " as a node. If it marks a missing value, remove its rows."}));
  }
  for (Node node = 0; node < read.ids.size(); ++node) {
    const std::string_view id = read.ids[node];
    if (!id.ends_with(".0") || !is_number(id) || !read.ids.find(id.substr(0, id.size() - 2))) continue;
    read.report.warnings.push_back(
        concat({"Ids are text, so ", excerpt(id), " and ", excerpt(id.substr(0, id.size() - 2)),
                " are two nodes. If they are one, save both columns as whole numbers."}));
    return;
  }
}

// "shop_id" and "depot_id" may count two kinds of thing from 1, or one kind in two roles. So may
// the first two columns of a file in the shape of user, item, rating, time.
void warn_of_kinds(NamedGraph& read, const EdgeLayout& layout) {
  const std::vector names{layout.table.name(layout.source), layout.table.name(layout.target)};
  const auto is_id = [](const std::string& name) { return plain_name(name).ends_with("id"); };
  const bool unknown_ids = std::ranges::all_of(names, is_id) && !find_ends(names);
  const bool like_ratings = layout.table.names.empty() && layout.weight == 2 && layout.width == 4;
  if (!layout.numeric_ids || !(unknown_ids || like_ratings)) return;
  read.report.warnings.push_back(concat(
      {"Read the columns ", layout.table.list({layout.source, layout.target}),
       " as one kind of node. Set `bipartite` to true if the same id means a different thing in each."}));
}

}  // namespace

void add_warnings(NamedGraph& read, const EdgeLayout& layout, const ReaderOptions& options) {
  if (layout.table.names.empty() && !options.header) warn_of_first_row(read, layout);
  if (!layout.bipartite && !options.bipartite) warn_of_kinds(read, layout);
  warn_of_ids(read);
}

}  // namespace n2v
