#include "walk/edge_set.hpp"

#include <vector>

namespace n2v {

EdgeSet::EdgeSet(const Graph& graph, Execution& execution)
    : graph_(graph),
      buckets_(std::make_unique_for_overwrite<Bucket[]>(first_bucket(graph, graph.node_count()))) {
  execution.for_ranges(graph.node_count(), rows_per_table_task, [&](Node begin, Node end, unsigned) {
    std::vector<std::uint8_t> counts;
    for (Node node = begin; node < end; ++node) {
      Bucket* const buckets = &buckets_[first_bucket(graph, node)];
      const std::uint32_t size = first_bucket(graph, node + 1) - first_bucket(graph, node);
      for (Bucket& bucket : std::span(buckets, size)) bucket.places.fill(vacant);
      counts.assign(size, 0);
      for (const Node neighbor : graph.neighbors(node)) {
        std::uint32_t index = bucket_of(neighbor, size);
        while (buckets[index].full()) index = (index + 1) % size;
        buckets[index].places[counts[index]++] = neighbor;
      }
    }
  });
}

}  // namespace n2v
