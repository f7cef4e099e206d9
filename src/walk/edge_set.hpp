#pragma once

#include <array>
#include <memory>

#include "graph/graph.hpp"
#include "runtime/execution.hpp"
#include "runtime/random.hpp"
#include "runtime/simd.hpp"

namespace n2v {

// Tells whether an edge exists, nearly always from one cache line and without a branch to mispredict.
// Each node has a hash table of its neighbours, in buckets that are at most half full on average.
class EdgeSet {
 public:
  // It fills from the first place to the last, and then spills into the next bucket.
  struct alignas(32) Bucket {
    std::array<Node, 8> places;

    [[nodiscard]] bool full() const { return places.back() != vacant; }
    [[nodiscard]] bool holds(Node node) const {
      using simd::u32x4;
      const auto wanted = simd::splat<u32x4>(node);
      return simd::any((simd::load<u32x4>(&places[0]) == wanted) | (simd::load<u32x4>(&places[4]) == wanted));
    }
  };

  class Row {
   public:
    Row(const Bucket* buckets, std::uint32_t size) : buckets_(buckets), size_(size) {}

    // Where the search for `node` starts.
    [[nodiscard]] const Bucket* home(Node node) const { return buckets_ + bucket_of(node, size_); }

    // The bucket that holds `node`, if any does.
    [[nodiscard]] const Bucket* search(Node node) const {
      for (const Bucket* bucket = home(node);;) {
        if (int{bucket->holds(node)} | int{!bucket->full()}) return bucket;
        if (++bucket == buckets_ + size_) bucket = buckets_;
      }
    }

    [[nodiscard]] bool contains(Node node) const { return search(node)->holds(node); }

   private:
    const Bucket* buckets_;
    std::uint32_t size_;
  };

  EdgeSet(const Graph& graph, Execution& execution);

  static double bytes_needed(const Graph& graph) {
    return 1.0 * sizeof(Bucket) * first_bucket(graph, graph.node_count());
  }

  [[nodiscard]] Row row(Node node) const {
    const std::uint32_t first = first_bucket(graph_, node);
    return {buckets_.get() + first, first_bucket(graph_, node + 1) - first};
  }

  [[nodiscard]] std::size_t bucket_count() const { return first_bucket(graph_, graph_.node_count()); }
  [[nodiscard]] std::size_t index_of(const Bucket* bucket) const { return bucket - buckets_.get(); }

 private:
  static constexpr Node vacant = UINT32_MAX;

  static std::uint32_t first_bucket(const Graph& graph, Node node) { return graph.offsets[node] / 4 + node; }
  static std::uint32_t bucket_of(Node node, std::uint32_t size) {
    return Random::scale(node * 0x9e3779b1U, size);
  }

  const Graph& graph_;
  std::unique_ptr<Bucket[]> buckets_;
};

}  // namespace n2v
