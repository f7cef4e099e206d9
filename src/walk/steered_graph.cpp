#include "walk/steered_graph.hpp"

#include <algorithm>
#include <limits>

#include "graph/relations.hpp"
#include "runtime/error.hpp"
#include "walk/metapaths.hpp"

namespace n2v {

SteeredGraph::SteeredGraph(const Graph& given, std::span<const double> relation_factors,
                           const std::vector<Metapath>& metapaths)
    : given_(given) {
  if (!relation_factors.empty()) {
    Graph& scaled = changed_.emplace(scale_relations(given, relation_factors));
    if (scaled.targets.empty())
      throw Error(ErrorCode::invalid_option, "Option \"relationWeights\" leaves the graph without edges.");
    for (double& weight : scaled.weights) weight = std::min(weight, std::numeric_limits<double>::max());
  }
  if (!metapaths.empty()) changed_ = along_metapaths(graph(), metapaths);
}

}  // namespace n2v
