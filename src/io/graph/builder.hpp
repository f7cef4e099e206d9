#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/id_table.hpp"
#include "graph/rows.hpp"
#include "io/nodes/node_table.hpp"
#include "text/detect/options.hpp"

namespace n2v {

// What the reader decided, as bindings/ts/graph/graph.ts documents it.
struct Report {
  static constexpr std::size_t previewed_rows = 5;

  struct Column {
    std::string name;
    std::string_view role;
  };

  Format format = Format::edge_list;
  std::optional<std::string> delimiter;
  bool header = false;
  std::optional<Content> named;  // What the header says that the table holds.
  std::optional<bool> pairs;
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> preview;
  std::uint32_t rows = 0;
  std::uint32_t dropped = 0;
  RowCounts counts;
  std::vector<std::string> warnings;
};

struct NamedGraph {
  Graph graph;
  IdTable ids;
  Report report;
  std::vector<std::string> kinds;
  bool prefixed = false;  // Each id begins with its kind and a colon.
  // If edges have times: the source and the target of each row that was kept, and its time or NaN.
  std::vector<Node> event_ends;
  std::vector<double> event_times;
  std::vector<std::string> relations;
  NodeTable attributes;  // By the ids that the input gives them, without a side's prefix.
};

// Collects the nodes and edges of any input. It weighs what the input says against the caller's
// options, which win.
class GraphBuilder {
 public:
  static constexpr std::uint32_t most_rows = 100'000'000;

  // `options` must outlive the builder.
  explicit GraphBuilder(const ReaderOptions& options) : options_(options) {}

  // Call this once, before adding anything. On a bipartite graph, the names of the source's side and of
  // each target's become the prefixes of their ids.
  void begin(bool bipartite = false, std::vector<std::string> names = {});

  void say_directed() { directed_ = true; }
  // Each row is an edge of its own, so that the rows of one pair add up.
  void say_multigraph() { multigraph_ = true; }

  // `side` is 0 for a source and from 1 for a target, which differ only on a bipartite graph.
  Node add_node(std::string_view id, int side);
  // On a bipartite graph, this node is a source unless an edge names it.
  void add_node(std::string_view id);

  // The weight is free of faults. `mutual` marks an edge that the input calls undirected: it leads
  // both ways if the input has directed edges too.
  void add_edge(std::string_view source, std::string_view target, std::optional<double> weight = {},
                bool mutual = false, std::string_view relation = {}, int side = 1);
  // Gives this time to the edges from this one on.
  void set_times(std::uint32_t first_edge, double time);
  // Counts a row that gives no edge, and keeps its nodes.
  void drop_edge(std::string_view source, std::string_view target, int side = 1);

  // What was added so far.
  [[nodiscard]] std::uint32_t kept_rows() const { return report.rows - report.dropped; }
  const std::vector<EdgeBlock>& edges();
  [[nodiscard]] const IdTable& ids() const { return ids_; }

  [[nodiscard]] bool directed() const { return directed_; }
  [[nodiscard]] bool bipartite() const { return !prefixes_.empty(); }

  NamedGraph finish(Execution& execution);

  Report report;
  NodeTable attributes;

 private:
  std::string_view full_id(int side, std::string_view id);
  bool keeps(std::optional<double>& weight);
  EdgeBlock& open_block();
  void add_block();
  void end_edge(EdgeBlock& block, std::optional<double> weight, bool mutual, std::string_view relation);
  void count_rows(std::size_t rows);
  void flush();
  void relate(std::string_view relation);
  std::vector<std::string> name_relations();
  void add_reversed_mutuals();
  void place_sideless_nodes();
  void name_kinds(NamedGraph& read) const;
  void warn();

  const ReaderOptions& options_;
  IdTable ids_;
  std::vector<EdgeBlock> blocks_{1};

  std::vector<bool> mutual_;  // By edge, up to the last mutual one.
  // By edge, up to the last with a relation: 1 + its place in the names, or 0.
  std::vector<Relation> relations_;
  IdTable relation_names_;
  std::uint32_t zero_weights_ = 0;
  bool multigraph_ = false;
  bool directed_ = false;
  bool weighted_ = false;
  std::vector<std::string> prefixes_;  // By side.
  std::vector<double> times_;
  std::string prefixed_;
  std::vector<std::string> sideless_;
};

}  // namespace n2v
