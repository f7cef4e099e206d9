#include "walk/tightness.hpp"

#include <algorithm>

namespace n2v {

Tightness::Tightness(const Graph& graph, const EdgeSet& edges, Execution& execution)
    : edges_(edges), values_(edges.bucket_count()) {
  std::vector<double> means(graph.node_count());
  execution.for_ranges(graph.node_count(), rows_per_table_task, [&](Node begin, Node end, unsigned) {
    for (Node node = begin; node < end; ++node) {
      for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge)
        means[node] += graph.weight(edge) / graph.degree(node);
    }
  });
  execution.for_ranges(graph.node_count(), rows_per_table_task, [&](Node begin, Node end, unsigned) {
    for (Node node = begin; node < end; ++node) {
      for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
        const Node target = graph.targets[edge];
        const EdgeSet::Bucket* const bucket = edges.row(node).search(target);
        const auto place = std::ranges::find(bucket->places, target) - bucket->places.begin();
        const double weight = graph.weight(edge);
        // Rounding to a float makes a weight that equals the mean tight, whatever error the sum has.
        values_[edges.index_of(bucket)].places[place] =
            weight < means[target] ? static_cast<float>(weight / means[target]) : 1;
      }
    }
  });
}

}  // namespace n2v
