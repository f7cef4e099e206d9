#pragma once

#include <span>
#include <vector>

#include "analysis/links/link_graph.hpp"

namespace n2v {

// One thread's working space for finding the neighbours of a source that most support a link to a target.
// A neighbour does so by its own tie to the target, and by the neighbours that the two share.
class Reasons {
 public:
  explicit Reasons(const LinkGraph& graph) : graph_(graph), closeness_(graph.node_count()) {}

  // Fills the start of `neighbors`, strongest first, and leaves the places that no neighbour earns.
  void find(const Source& source, Node target, std::span<Node> neighbors);

 private:
  const LinkGraph& graph_;
  std::vector<float> closeness_;  // To the target. It is 0 between calls.
};

}  // namespace n2v
