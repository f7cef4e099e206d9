#pragma once

#include <vector>

#include "walk/edge_set.hpp"

namespace n2v {

// How firmly each edge t→x ties x to t, for node2vec+: its weight over the mean weight of x's own edges, up
// to 1. The values lie in the same order as the edge set's places, so one search finds them.
class Tightness {
 public:
  // `edges` must outlive it.
  Tightness(const Graph& graph, const EdgeSet& edges, Execution& execution);

  static double bytes_needed(const Graph& graph) {
    return EdgeSet::bytes_needed(graph) + 1.0 * sizeof(double) * graph.node_count();
  }

  // 0 if there is no such edge.
  [[nodiscard]] float operator()(Node source, Node target) const {
    using simd::u32x4;
    const EdgeSet::Bucket* const bucket = edges_.row(source).search(target);
    const Values& values = values_[edges_.index_of(bucket)];
    const auto wanted = simd::splat<u32x4>(target);
    const auto half = [&](std::size_t first) {
      return simd::masked(simd::load(&values.places[first]),
                          simd::load<u32x4>(&bucket->places[first]) == wanted);
    };
    return simd::sum(half(0) + half(4));
  }

  // Starts to fetch what a look-up of this edge will read.
  void touch(Node source, Node target) const {
    const EdgeSet::Bucket* const bucket = edges_.row(source).home(target);
    simd::touch(bucket);
    simd::touch(&values_[edges_.index_of(bucket)]);
  }

 private:
  struct alignas(32) Values {
    std::array<float, 8> places;
  };

  const EdgeSet& edges_;
  std::vector<Values> values_;
};

}  // namespace n2v
