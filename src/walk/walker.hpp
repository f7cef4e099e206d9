#pragma once

#include <optional>
#include <vector>

#include "graph/graph.hpp"
#include "runtime/execution.hpp"
#include "runtime/random.hpp"
#include "walk/alias.hpp"
#include "walk/edge_set.hpp"
#include "walk/sequences.hpp"

namespace n2v {

// Makes node2vec's walks, exactly, in memory linear in the edges. Having come from t to v, a walk
// moves to x in proportion to w(v, x) α, where α is 1/p if x = t, 1 if the edge t→x exists ("near"),
// and 1/q otherwise ("far"). The first step uses the weights alone, and a node without edges ends it.
class Walker {
 public:
  // Walks advance together, so that their cache misses overlap.
  static constexpr std::uint32_t most_at_once = 32;

  struct Start {
    Node node = 0;
    Random random;
  };

  // The graph must outlive the walker.
  Walker(const Graph& graph, double p, double q, Execution& execution);

  static double bytes_needed(const Graph& graph, double q);

  [[nodiscard]] const Graph& graph() const { return graph_; }

  // Appends a walk of up to `length` nodes for each start. A walk depends on its own start only.
  void walk(std::span<const Start> starts, std::uint32_t length, Sequences& out) const;

 private:
  using Edge = std::uint32_t;

  struct Lane {
    Random random;
    Node previous = 0;
    Node current = 0;
    Edge arrival = 0;   // From `previous` to `current`.
    Edge proposal = 0;  // Out of `current`, drawn by weight alone.
    std::uint32_t slot = 0;
  };

  void tabulate(Node node);
  [[nodiscard]] Edge find(Node source, Node target) const;
  [[nodiscard]] Edge draw(Node node, std::uint64_t bits) const;
  [[nodiscard]] double relative(Edge edge) const { return relative_.empty() ? 1 : relative_[edge]; }
  [[nodiscard]] bool is_near(Node from, Node node) const {
    return edges_ && edges_->row(from).contains(node);
  }
  [[nodiscard]] Edge biased_step(Lane& lane) const;
  [[nodiscard]] Edge exact_step(Lane& lane) const;
  template <class Visit>
  void for_near_edges(const Lane& lane, Visit visit) const;

  const Graph& graph_;
  double back_bias_;              // 1/p
  double far_bias_;               // 1/q
  std::optional<EdgeSet> edges_;  // Unless q = 1, when near and far are alike.
  std::vector<Edge> reverse_;     // The edge back, for each edge, when returns are favoured.
  // For weighted graphs:
  std::vector<AliasCell> alias_;
  std::vector<float> relative_;  // Each edge's weight over the mean of its row.
  std::vector<float> heaviest_;  // The largest of those in each row.
};

}  // namespace n2v
