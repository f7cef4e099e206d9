#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/graph/builder.hpp"

namespace n2v {

// Collects a graph whose nodes and edges have named attributes, as JSON, GML and Pajek give it. Edges wait
// for the end, since which attribute is the weight, and what their ends mean, depends on the whole file.
class PropertyGraph {
 public:
  struct Attribute {
    std::string name;
    std::string value;
  };
  using Attributes = std::span<const Attribute>;

  enum class Direction : std::uint8_t { unstated, directed, undirected };

  // What a node is called in the end.
  enum class Naming {
    id,
    label,             // Its "label" attribute, if each node has one of its own.
    id_else_position,  // Ends are numbers, which are positions among the nodes unless they are all ids.
    position,          // Likewise, but they are positions if they all can be.
  };

  PropertyGraph(const ReaderOptions& options, GraphBuilder& builder);

  void add_node(std::string_view id, Attributes attributes);
  // `line` is 0 for an input without lines.
  void add_edge(std::string_view source, std::string_view target, Direction direction, Attributes attributes,
                std::uint64_t line);
  // `add_edge` in two steps, for an edge whose only attribute, if any, is a faultless weight. It gets no
  // preview.
  void add_ends(std::string_view source, std::string_view target, Direction direction);
  void set_weight(const std::string& name, double weight);
  [[nodiscard]] std::size_t node_count() const { return positions_.size(); }

  // `directed` is the direction of the edges that state none.
  void close(bool directed, Naming naming);

 private:
  // An attribute of edges. Its values are kept if it may be the weight, the sign or the relation.
  struct EdgeColumn {
    int weight_rank = 0;
    int relation_rank = 0;
    bool is_sign = false;
    std::vector<double> values{};  // By edge: a number, or a place in `texts_`. NaN if missing.
    int numbers_over_words = 0;
    std::optional<double> faulty_value{};
    std::string fault{};  // The report of the first value that is no weight.
    std::uint64_t fault_line = 0;
  };

  struct Handover;

  EdgeColumn& column_of(const std::string& name);
  void keep(EdgeColumn& column, const std::string& text, std::uint64_t line);
  [[nodiscard]] const EdgeColumn* choose_weight() const;
  [[nodiscard]] const EdgeColumn* choose_relation() const;
  std::vector<std::string_view> resolve_ends(Naming naming);
  void hand_over(std::size_t edge, Handover& settled);

  const ReaderOptions& options_;
  GraphBuilder& builder_;
  IdTable nodes_;
  IdTable labels_;
  std::vector<Node> positions_;
  CellStore cells_;
  IdTable end_ids_;
  std::vector<Node> ends_;
  std::vector<Direction> directions_;
  IdTable column_names_;
  std::vector<EdgeColumn> columns_;
  std::size_t kept_columns_ = 0;
  IdTable texts_;
};

}  // namespace n2v
