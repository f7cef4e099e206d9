#pragma once

#include "methods/extend.hpp"
#include "methods/features.hpp"

namespace n2v {

// What `update` does to an embedding. Nodes that it does not list keep their vectors.
struct Update {
  std::vector<Node> moved;
  Vectors vectors;            // For `moved`. Zero if a node has no edges, or must be trained by `extend`.
  double changed_shares = 0;  // The sum over the nodes of the share of their edges that changed.
};

// Places the new nodes, and moves each old one toward where its neighbours now say that it belongs, the
// further the more of its edges changed. `shares` has that share for each node. `features` may be null.
Update update(const Graph& graph, const KnownVectors& known, std::span<const float> shares,
              const Features* features, Execution& execution);

}  // namespace n2v
