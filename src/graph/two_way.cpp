#include "graph/two_way.hpp"

#include <algorithm>
#include <numeric>

namespace n2v {
namespace {

// Sources are visited in order, so each reversed row comes out sorted.
Graph reversed(const Graph& graph) {
  Graph result;
  result.offsets.assign(graph.offsets.size(), 0);
  for (const Node target : graph.targets) ++result.offsets[target + 1];
  std::inclusive_scan(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
  result.targets.resize(graph.targets.size());
  result.weights.resize(graph.weights.size());
  std::vector<EdgeIndex> next(result.offsets);
  for (Node source = 0; source < graph.node_count(); ++source) {
    for (EdgeIndex edge = graph.offsets[source]; edge < graph.offsets[source + 1]; ++edge) {
      const EdgeIndex place = next[graph.targets[edge]]++;
      result.targets[place] = source;
      if (graph.weighted()) result.weights[place] = graph.weights[edge];
    }
  }
  return result;
}

}  // namespace

Graph two_way(const Graph& graph) {
  const Graph back = reversed(graph);
  Graph result;
  result.sides = graph.sides;
  result.one_sided = graph.one_sided;
  result.kinds = graph.kinds;
  result.offsets.reserve(graph.offsets.size());
  result.targets.reserve(2 * graph.targets.size());
  result.weights.reserve(2 * graph.weights.size());
  constexpr Node past_the_end = UINT32_MAX;
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (EdgeIndex out = graph.offsets[node], in = back.offsets[node];;) {
      const Node next_out = out < graph.offsets[node + 1] ? graph.targets[out] : past_the_end;
      const Node next_in = in < back.offsets[node + 1] ? back.targets[in] : past_the_end;
      const Node target = std::min(next_out, next_in);
      if (target == past_the_end) break;
      const double weight =
          std::max(next_out == target ? graph.weight(out++) : 0, next_in == target ? back.weight(in++) : 0);
      result.targets.push_back(target);
      if (graph.weighted()) result.weights.push_back(weight);
    }
    result.offsets.push_back(result.targets.size());
  }
  return result;
}

double two_way_bytes(const Graph& graph) {
  return 15.0 * graph.node_count() + 3 * (4.0 * graph.targets.size() + 8.0 * graph.weights.size());
}

}  // namespace n2v
