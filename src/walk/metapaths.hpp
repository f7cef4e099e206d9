#pragma once

#include <vector>

#include "runtime/random.hpp"
#include "walk/options.hpp"

namespace n2v {

// Keeps walks to metapaths, as in metapath2vec (Dong, Chawla and Swami, 2017): each step is drawn by weight
// from among the neighbours of the path's next kind. Every node's row is split by the kinds of its targets,
// so that such a step is an ordinary draw from one of the parts.
class Metapaths {
 public:
  // A place in the metapaths, counted through all of them.
  using Position = std::uint32_t;

  // The graph must have kinds, and must outlive this. Throws if no edge can take one of the paths' steps.
  Metapaths(const Graph& graph, const WalkOptions& options);

  static double bytes_needed(const Graph& graph, const WalkOptions& options);

  // Its rows are the parts, and its targets are the nodes of the whole graph.
  [[nodiscard]] const Graph& parts() const { return parts_; }

  // Sets where a walk from `node` begins, and gives the part that its first step is drawn from. It begins at
  // the head of any path that starts with the node's kind, or anywhere that the kind occurs if none does.
  [[nodiscard]] Node begin(Node node, Random& random, Position& position) const;

  // Moves a walk on, once it has stepped to `node`, and gives the part that its next step is drawn from.
  [[nodiscard]] Node advance(Node node, Position& position) const {
    position = places_[position].next;
    return part(node, position);
  }

 private:
  struct Place {
    std::uint32_t column;  // Which of a node's parts leads on from here.
    Position next;
  };

  [[nodiscard]] Node part(Node node, Position position) const {
    return node * columns_ + places_[position].column;
  }

  const std::vector<Kind>& kinds_;
  std::uint32_t columns_ = 0;  // One for each kind that the paths name.
  std::vector<Place> places_;
  std::vector<std::vector<Position>> beginnings_;  // By kind.
  Graph parts_;                                    // The last row is empty, for a walk that cannot begin.
};

// The graph without the edges that no metapath takes in either direction.
Graph along_metapaths(const Graph& graph, const std::vector<Metapath>& metapaths);

}  // namespace n2v
