#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph/id_table.hpp"
#include "graph/rows.hpp"
#include "io/options.hpp"

namespace n2v {

// What the reader decided, as bindings/ts/graph/graph.ts documents it.
struct Report {
  struct Column {
    std::string name;
    std::string_view role;
  };

  Format format = Format::edge_list;
  std::optional<char> delimiter;
  bool header = false;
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
};

// Why `weight` cannot be an edge's weight, to follow "has", or null if it can.
const char* weight_fault(std::optional<double> weight);

// Collects the nodes and edges of any input. It weighs what the input says against the caller's
// options, which win.
class GraphBuilder {
 public:
  static constexpr std::uint32_t most_rows = 100'000'000;

  // `options` must outlive the builder.
  explicit GraphBuilder(const ReaderOptions& options) : options_(options) {}

  // Call this once, before adding anything. The names become the prefixes of a bipartite graph's ids.
  void begin(bool bipartite = false, std::string_view sources = {}, std::string_view targets = {});

  void say_directed() { directed_ = true; }

  // On a bipartite graph, a node with no side is a source unless an edge names it.
  void add_node(std::string_view id, std::optional<int> side = {});

  // The weight is free of faults. `mutual` marks an edge that the input calls undirected: it leads
  // both ways if the input has directed edges too.
  void add_edge(std::string_view source, std::string_view target, std::optional<double> weight = {},
                bool mutual = false);

  [[nodiscard]] bool bipartite() const { return !prefixes_[0].empty(); }

  NamedGraph finish(Execution& execution);

  Report report;

 private:
  std::string_view full_id(int side, std::string_view id);
  EdgeBlock& open_block();
  void count_rows(std::size_t rows);
  void flush();
  void add_reversed_mutuals();
  void place_sideless_nodes();
  void warn();

  const ReaderOptions& options_;
  IdTable ids_;
  std::vector<EdgeBlock> blocks_{1};

  std::vector<bool> mutual_;  // By edge, up to the last mutual one.
  bool directed_ = false;
  bool weighted_ = false;
  std::array<std::string, 2> prefixes_;
  std::string prefixed_;
  std::vector<std::string> sideless_;
};

}  // namespace n2v
