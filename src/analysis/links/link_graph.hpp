#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// An edge seen from one of its ends. Its strength is its weight on a logarithmic scale, on which a typical
// edge has 1, so that one count of a million does not drown out a node's other edges.
struct Tie {
  Node node;
  float strength;
};

// The ties of each node, without self-loops.
class Ties {
 public:
  // A row that is longer than this has its strongest ties to the best-connected nodes first, so that a
  // search that cannot afford the whole row loses least by reading its start.
  static constexpr std::size_t shortest_cut = 64;

  using Add = std::function<void(Node owner, Tie)>;

  Ties() = default;
  // `list` is called twice, and must add the same ties each time.
  Ties(Node nodes, const std::function<void(const Add&)>& list);

  [[nodiscard]] std::span<const Tie> of(Node node) const {
    return {ties_.data() + offsets_[node], offsets_[node + 1] - offsets_[node]};
  }
  [[nodiscard]] std::span<const Tie> first(Node node, std::size_t most) const {
    return of(node).first(std::min(most, of(node).size()));
  }
  // The sum of the node's strengths, which is its degree in a graph without weights.
  [[nodiscard]] float degree(Node node) const { return degrees_[node]; }
  [[nodiscard]] std::span<const float> degrees() const { return degrees_; }
  [[nodiscard]] std::size_t size() const { return ties_.size(); }

  // `others` has the degrees of the nodes that these ties lead to.
  void order_long_rows(const Ties& others, const Stage& stage);

 private:
  std::vector<std::uint32_t> offsets_;
  std::vector<Tie> ties_;
  std::vector<float> degrees_;
};

// One way to follow the edges: in both directions, or only the way that they point.
struct View {
  const Ties& forward;
  const Ties& backward;
  std::vector<float> inflow;  // What each node gets when every node shares out 1 among its forward ties.

  [[nodiscard]] bool symmetric() const { return &forward == &backward; }
};

// A graph as the link ranker reads it. With two sides, directions say nothing more and are dropped.
class LinkGraph {
 public:
  LinkGraph(const Graph& graph, const Stage& stage);
  LinkGraph(const LinkGraph&) = delete;
  LinkGraph& operator=(const LinkGraph&) = delete;

  static double bytes_needed(const Graph& graph);

  [[nodiscard]] Node node_count() const { return nodes_; }
  [[nodiscard]] bool bipartite() const { return !sides_.empty(); }
  [[nodiscard]] bool directed() const { return views_.size() > 1; }

  // A graph without sides has every node on side 0, and its links lead there too.
  [[nodiscard]] unsigned side(Node node) const { return bipartite() ? sides_[node] : 0; }
  [[nodiscard]] unsigned opposite(unsigned side) const { return bipartite() ? 1 - side : 0; }

  // The view in both directions, and then the one-way view if the graph is directed.
  [[nodiscard]] std::span<const View> views() const { return views_; }
  [[nodiscard]] const Ties& both_ways() const { return both_ways_; }
  [[nodiscard]] const Ties& outgoing() const { return views_.back().forward; }
  [[nodiscard]] const Ties& incoming() const { return views_.back().backward; }

  // The nodes of a side, by falling incoming degree.
  [[nodiscard]] std::span<const Node> by_popularity(unsigned side) const { return by_popularity_[side]; }

  // 1 + the node's incoming degree over its side's mean. The 1 keeps the nodes that hardly anyone links to,
  // about which nothing is known, from seeming the greatest discoveries.
  [[nodiscard]] float fame(Node node) const {
    return 1 + incoming().degree(node) / mean_degrees_[side(node)];
  }

  // The chance of the node, if a target on its side were drawn by fame alone.
  [[nodiscard]] float share_of_fame(Node node) const {
    return fame(node) / static_cast<float>(2 * by_popularity_[side(node)].size());
  }

 private:
  void add_view(const Ties& forward, const Ties& backward);

  Node nodes_;
  std::vector<std::uint8_t> sides_;
  Ties both_ways_, outgoing_, incoming_;
  std::vector<View> views_;
  std::array<std::vector<Node>, 2> by_popularity_;
  std::array<float, 2> mean_degrees_{};
};

// Whom links are suggested for: a node, or a newcomer who is not in the graph.
struct Source {
  static constexpr Node newcomer = UINT32_MAX;

  Node node = newcomer;
  std::span<const Tie> liked;   // A newcomer's ties.
  std::span<const Tie> hidden;  // Outgoing ties of the node, to be treated as missing.

  [[nodiscard]] std::span<const Tie> ties_in(const Ties& ties) const {
    return node == newcomer ? liked : ties.of(node);
  }
  // The side that its links lead to.
  [[nodiscard]] unsigned target_side(const LinkGraph& graph) const {
    return node == newcomer ? graph.side(liked[0].node) : graph.opposite(graph.side(node));
  }
};

}  // namespace n2v
