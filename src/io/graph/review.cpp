#include "io/graph/review.hpp"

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

// Whether "34 78" counts the nodes and the edges below it: 78 is no other row's node, and 34 is the last.
bool counts_rest(const NamedGraph& read, const SampleRow& first, Node target) {
  const double nodes = parse_number(first[0]).value_or(0);
  if (parse_number(first[1]) != read.report.rows - 1 || read.report.rows - 1 <= nodes + 1 ||
      std::abs(nodes + 1 - read.ids.size()) > 1)
    return false;
  for (Node node = 0; node < read.ids.size(); ++node) {
    if (node != target && !parse_whole(read.ids[node], 0, nodes)) return false;
  }
  return read.report.rows > 5 && read.graph.degree(target) <= 1;
}

void review_first_row(NamedGraph& read, const EdgeLayout& layout, const ReaderOptions& options) {
  const SampleRow& first = layout.table.rows[0];
  const auto source = read.ids.find(first[layout.source]);
  const auto target = read.ids.find(first[layout.target]);
  if (!source || !target) return;
  if (counts_rest(read, first, *target)) {
    Readings readings(options);
    readings.add("The first row counts the nodes and the edges").header = true;
    readings.add("The first row is an edge").header = false;
    readings.ask(first.record().describe("could be a header or an edge"), first.line);
  }
  if (std::ranges::any_of(first.fields, is_number) || !stands_alone(read, *source, *target)) return;
  read.report.warnings.push_back(concat({"Read line ", std::to_string(first.line),
                                         " as an edge, though it may be a header: ", excerpt(first.text),
                                         ". Set `header` to true or false."}));
}

void warn_of_ids(NamedGraph& read) {
  for (std::string_view words = missing_words; !words.empty();) {
    const std::string_view id = take_until(words, ' ');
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

// Lists may start below the rows that the plan saw.
void review_lists(const NamedGraph& read, const ReaderOptions& options) {
  for (Node node = 0; node < read.ids.size(); ++node) {
    const std::string_view id = read.ids[node];
    const auto mark = std::ranges::find_if(id, [](char c) { return c == ',' || c == ';' || c == '|'; });
    if (mark == id.end()) continue;
    const auto prefix = read.prefixed ? concat({read.kinds[read.graph.kinds[node]], ":"}) : "";
    int parts = 0;
    bool known = true;
    for_each_tag(id.substr(prefix.size()), {*mark}, [&](std::string_view part) {
      ++parts;
      known = known && read.ids.find(concat({prefix, part}));
    });
    if (known && parts > 1) ask_about_lists(id.substr(prefix.size()), *mark, options);
  }
}

}  // namespace

void review_graph(NamedGraph& read, const EdgeLayout& layout, const ReaderOptions& options) {
  if (layout.table.names.empty() && !options.header && !options.partial)
    review_first_row(read, layout, options);
  if (layout.table.of_graph) return;
  if (!options.separator && layout.lists.separator == '\0') review_lists(read, options);
  warn_of_ids(read);
}

}  // namespace n2v
