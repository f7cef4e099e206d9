#include "graph/relations.hpp"

#include <algorithm>
#include <numeric>

#include "graph/grouping.hpp"

namespace n2v {
namespace {

double factor_of(const Relations& relations, EdgeIndex edge, std::span<const double> factors) {
  double largest = 0;
  double scaled = 0;
  double whole = 0;
  for (std::uint32_t at = relations.offsets[edge]; at < relations.offsets[edge + 1]; ++at) {
    const double factor = factors[relations.types[at]];
    largest = std::max(largest, factor);
    if (relations.weights.empty()) continue;
    scaled += factor * relations.weights[at];
    whole += relations.weights[at];
  }
  return relations.weights.empty() ? largest : scaled / whole;
}

}  // namespace

Relations build_relations(const Graph& graph, std::span<const EdgeBlock> blocks,
                          std::span<const Relation> types, bool weighted) {
  std::vector<Tagging> taggings;
  taggings.reserve(types.size() * (graph.directed ? 1 : 2));
  const Relation* type = types.data();
  for (const auto& [ends, weights] : blocks) {
    for (std::size_t row = 0; 2 * row < ends.size(); ++row, ++type) {
      const Node source = ends[2 * row];
      const Node target = ends[2 * row + 1];
      const EdgeIndex edge = graph.find_edge(source, target);
      const double share = (weights.empty() ? 1 : weights[row]) / graph.weight(edge);
      taggings.push_back({edge, *type, share});
      if (!graph.directed && source != target)
        taggings.push_back({graph.find_edge(target, source), *type, share});
    }
  }
  Groups groups = group_by_row(taggings, graph.targets.size(), std::ranges::max(types) + 1U);
  // A pair that is listed both ways weighs less than its rows together.
  for (EdgeIndex edge = 0; weighted && edge < graph.targets.size(); ++edge) {
    const std::span shares(&groups.sums[groups.offsets[edge]],
                           groups.offsets[edge + 1] - groups.offsets[edge]);
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= total;
  }
  if (!weighted) groups.sums.clear();
  return {std::move(groups.offsets), {groups.codes.begin(), groups.codes.end()}, std::move(groups.sums)};
}

Graph scale_relations(const Graph& graph, std::span<const double> factors) {
  Graph scaled{{0}, {}, {}, graph.sides, graph.directed, graph.one_sided, graph.kinds};
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
      const double weight = graph.weight(edge) * factor_of(graph.relations, edge, factors);
      if (weight == 0) continue;
      scaled.targets.push_back(graph.targets[edge]);
      scaled.weights.push_back(weight);
    }
    scaled.offsets.push_back(scaled.targets.size());
  }
  if (std::ranges::all_of(scaled.weights, [](double weight) { return weight == 1; })) scaled.weights = {};
  return scaled;
}

Relations relations_within(const Graph& whole, const Graph& part) {
  const Relations& all = whole.relations;
  Relations kept{{0}, {}, {}};
  for (Node node = 0; node < part.node_count(); ++node) {
    for (const Node target : part.neighbors(node)) {
      const EdgeIndex edge = whole.find_edge(node, target);
      for (std::uint32_t at = all.offsets[edge]; at < all.offsets[edge + 1]; ++at) {
        kept.types.push_back(all.types[at]);
        if (!all.weights.empty()) kept.weights.push_back(all.weights[at]);
      }
      kept.offsets.push_back(kept.types.size());
    }
  }
  return kept;
}

}  // namespace n2v
