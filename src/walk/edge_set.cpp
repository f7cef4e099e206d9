#include "walk/edge_set.hpp"

namespace n2v {

EdgeSet::EdgeSet(const Graph& graph, Execution& execution)
    : graph_(graph), buckets_(first_bucket(graph, graph.node_count()), simd::splat<simd::u32x4>(vacant)) {
  execution.for_ranges(graph.node_count(), 512, [&](Node begin, Node end, unsigned) {
    for (Node node = begin; node < end; ++node) {
      simd::u32x4* const buckets = &buckets_[first_bucket(graph, node)];
      const std::uint32_t size = first_bucket(graph, node + 1) - first_bucket(graph, node);
      for (const Node neighbor : graph.neighbors(node)) {
        std::uint32_t index = bucket_of(neighbor, size);
        while (buckets[index][3] != vacant) index = (index + 1) % size;
        // Shifting the bucket along fills its last lane last.
        buckets[index] =
            __builtin_shufflevector(buckets[index], simd::splat<simd::u32x4>(neighbor), 4, 0, 1, 2);
      }
    }
  });
}

}  // namespace n2v
