#pragma once

#include <vector>

#include "graph/graph.hpp"
#include "runtime/execution.hpp"
#include "runtime/random.hpp"
#include "runtime/simd.hpp"

namespace n2v {

// Tells whether an edge exists, nearly always with one vector comparison. Each node has a hash table
// of its neighbours, in buckets of four that are about half full.
class EdgeSet {
 public:
  class Row {
   public:
    Row(const simd::u32x4* buckets, std::uint32_t size) : buckets_(buckets), size_(size) {}

    [[nodiscard]] const simd::u32x4* home(Node node) const { return buckets_ + bucket_of(node, size_); }

    [[nodiscard]] bool contains(Node node) const {
      for (const simd::u32x4* bucket = home(node);;) {
        const bool found = simd::any(*bucket == simd::splat<simd::u32x4>(node));
        if (found | ((*bucket)[3] == vacant)) return found;
        if (++bucket == buckets_ + size_) bucket = buckets_;
      }
    }

   private:
    const simd::u32x4* buckets_;
    std::uint32_t size_;
  };

  EdgeSet(const Graph& graph, Execution& execution);

  static double bytes_needed(const Graph& graph) { return 16.0 * first_bucket(graph, graph.node_count()); }

  [[nodiscard]] Row row(Node node) const {
    const std::uint32_t first = first_bucket(graph_, node);
    return {buckets_.data() + first, first_bucket(graph_, node + 1) - first};
  }

 private:
  static constexpr Node vacant = UINT32_MAX;

  static std::uint32_t first_bucket(const Graph& graph, Node node) { return graph.offsets[node] / 2 + node; }
  static std::uint32_t bucket_of(Node node, std::uint32_t size) {
    return Random::scale(node * 0x9e3779b1U, size);
  }

  const Graph& graph_;
  std::vector<simd::u32x4> buckets_;
};

}  // namespace n2v
