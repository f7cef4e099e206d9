#include "io/graph/property_graph.hpp"

#include <utility>

#include "text/text.hpp"

namespace n2v {

Table graph_table(const HeldRows& edges) {
  Table table = edges.table();
  table.of_graph = true;
  return table;
}

// If `labelled`, the labels take the place of the ids.
void PropertyGraph::read_nodes(const ReaderOptions& options, bool labelled) {
  Table table = graph_table(nodes);
  const auto relabel = [&](auto& fields) {
    if (labelled) fields[0] = std::exchange(fields[label_column], {});
  };
  for (SampleRow& row : table.rows) relabel(row.fields);
  const auto parser = node_rows_parser(table, options, builder_);
  nodes.for_each(
      [&](Record& record) {
        relabel(record.fields);
        parser->take(record);
      },
      true);
  parser->close();
}

void PropertyGraph::close(Table edges_table, Naming naming) {
  IdTable ids, labels;
  nodes.for_each(
      [&](const Record& record) {
        const Node known = ids.size();
        if (ids.intern(record.fields[0]) == labels.size() && known == labels.size() &&
            label_column < record.fields.size() && !record.fields[label_column].empty())
          labels.intern(record.fields[label_column]);
      },
      false);
  bool labelled =
      naming == Naming::label && ids.size() > 0 && labels.size() == ids.size() && ids.size() == nodes.size();
  if (options_.content != Content::graph) return read_nodes(options_, labelled);

  for (const auto& choice : options_.columns) {
    if (choice && choice->position && edges_table.of_graph)
      throw Error(ErrorCode::invalid_option, "For this format, `columns` must give names, not positions.");
  }
  parser_ = edge_list_parser(std::move(edges_table), options_, builder_);
  const auto for_each_end = [ends = parser_->ends()](Record& record, const auto& visit) {
    for (const std::size_t end : ends) {
      if (end < record.fields.size() && !record.fields[end].empty()) visit(record.fields[end]);
    }
  };
  std::string unknown;
  bool positions = naming >= Naming::id_else_position && ids.size() > 0;
  if (ids.size() > 0) {
    edges.for_each(
        [&](Record& record) {
          for_each_end(record, [&](std::string_view id) {
            if (unknown.empty() && !ids.find(id)) unknown = id;
            positions = positions && parse_whole(id, 0, nodes.size() - 1.0);
          });
        },
        false);
  }
  positions = positions && (!unknown.empty() || naming == Naming::position);
  labelled = labelled && unknown.empty();
  if (positions && ids.size() < nodes.size())
    throw Error(ErrorCode::invalid_input,
                "Several nodes have one name. Give each node an \"id\" of its own.");
  if (!positions && !unknown.empty()) {
    builder_.report.warnings.push_back(
        concat({"Added nodes that edges name but the list of nodes lacks, such as ", excerpt(unknown), "."}));
  }

  for (Node node = 0; node < ids.size(); ++node) builder_.add_node(labelled ? labels[node] : ids[node]);
  edges.for_each(
      [&](Record& record) {
        if (positions)
          for_each_end(record, [&](std::string_view& id) { id = ids[parse_whole(id).value_or(0)]; });
        if (labelled)
          for_each_end(record, [&](std::string_view& id) { id = labels[ids.find(id).value_or(0)]; });
        parser_->take(record);
      },
      true);
  parser_->close();
  Report report = builder_.report;
  ReaderOptions attributes;
  attributes.content = Content::nodes;
  if (nodes.width() > (labelled ? 2 : 1)) read_nodes(attributes, labelled);
  builder_.report = std::move(report);
  builder_.report.delimiter.reset();
  builder_.report.header = false;
}

}  // namespace n2v
