#pragma once

#include <optional>

#include "graph/graph.hpp"

namespace n2v {

// A graph as `embed` sees it: with its edges in both directions unless `one_way`, and its weights tempered,
// so that a typical one is 1 and huge ones count by their logarithm. It borrows a graph that needs neither.
class PreparedGraph {
 public:
  PreparedGraph(const Graph& given, bool one_way);

  static double bytes_needed(const Graph& given);

  const Graph& operator*() const { return changed_ ? *changed_ : given_; }
  const Graph* operator->() const { return &**this; }

 private:
  const Graph& given_;
  std::optional<Graph> changed_;
};

}  // namespace n2v
