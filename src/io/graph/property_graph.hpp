#pragma once

#include <string_view>
#include <vector>

#include "io/graph/parser.hpp"
#include "io/held_rows.hpp"

namespace n2v {

// A table of nodes and a table of edges, as JSON, GML and Pajek give them.
class PropertyGraph {
 public:
  // What a node is called in the end.
  enum class Naming {
    id,
    label,             // Its "label" attribute, if each node has one of its own.
    id_else_position,  // Ends are numbers, which are positions among the nodes unless they are all ids.
    position,          // Likewise, but they are positions if they all can be.
  };

  PropertyGraph(const ReaderOptions& options, GraphBuilder& builder)
      : edges(options.content == Content::graph ? "Edge" : "Row"), options_(options), builder_(builder) {
    nodes.column("id");
    nodes.column("label");
  }

  // Hands the tables to the builder. `edges_table` is that of `edges`.
  void close(Table edges_table, Naming naming);
  void review(NamedGraph& read) const { parser_->review(read); }

  HeldRows nodes{"Node"};  // Its first column has the ids.
  HeldRows edges;

 private:
  static constexpr std::size_t label_column = 1;

  void read_nodes(const ReaderOptions& options, bool labelled);

  const ReaderOptions& options_;
  GraphBuilder& builder_;
  std::unique_ptr<RowParser> parser_;
};

// The table of the edges of a format whose first two columns are always the ends.
Table graph_table(const HeldRows& edges);

}  // namespace n2v
