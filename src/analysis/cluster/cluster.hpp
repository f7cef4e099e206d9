#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "linalg/dense.hpp"
#include "runtime/execution.hpp"
#include "runtime/random.hpp"

namespace n2v {

struct Clustering {
  std::vector<std::int32_t> assignments;  // 0 is the largest cluster, and −1 marks a zero vector.
  std::vector<std::uint32_t> sizes;
  double silhouette = 0;  // The mean over the clustered rows, by cosine distance.
  std::optional<double> modularity;
};

// k-means++ on the normalised vectors. With a `count` of 0, it picks the count by the silhouette.
Clustering cluster(const Vectors& vectors, std::size_t count, Random random, Execution& execution);

// k-means, and then nodes move between the clusters while that raises the modularity. With a `count` of 0,
// the Leiden method goes on from many clusters, and finds any number of connected ones.
// `rows` has each node's vector or `no_row`, and is empty when node i has vector i.
Clustering cluster_with_graph(const Vectors& vectors, const Graph& graph, std::span<const Row> rows,
                              std::size_t count, Random random, Execution& execution);

}  // namespace n2v
