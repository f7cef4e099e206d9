#pragma once

#include <optional>
#include <span>

#include "walk/options.hpp"

namespace n2v {

// The graph that a method should learn from, in all its stages: with each relation's weight scaled by its
// factor, and with only the edges that the metapaths take. Without either, it is the given graph and no copy.
class SteeredGraph {
 public:
  // `given` must outlive it. Throws if the factors leave no edge.
  SteeredGraph(const Graph& given, std::span<const double> relation_factors,
               const std::vector<Metapath>& metapaths);

  [[nodiscard]] const Graph& graph() const { return changed_ ? *changed_ : given_; }

 private:
  const Graph& given_;
  std::optional<Graph> changed_;
};

}  // namespace n2v
