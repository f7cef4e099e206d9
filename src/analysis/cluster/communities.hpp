#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "linalg/dense.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// A partition of points, improved by the edges between them as the Louvain method would (Blondel et al.,
// 2008), but starting from given clusters. Edges count without their directions.
class Communities {
 public:
  // `point_of_node` has each node's place in `assignments`, or `no_row` to leave it and its edges out.
  Communities(const Graph& graph, std::span<const Row> point_of_node, std::vector<std::uint32_t> assignments);

  static double bytes_needed(const Graph& graph, std::size_t points);

  // Moves single points to better clusters, and empties none.
  void refine(const Stage& stage);

  // Also splits and merges clusters. The points of each that have edges end up connected.
  void regroup(const Stage& stage);

  // Each point's cluster. No number is left out.
  [[nodiscard]] const std::vector<std::uint32_t>& assignments() const { return assignments_; }

  // Newman's: Σ over the clusters of (weight inside / all weight) − (degrees inside / all degrees)².
  [[nodiscard]] double modularity() const;

 private:
  struct Link {
    Row point;
    float weight;
  };

  [[nodiscard]] std::span<const Link> links_of(Row point) const {
    return std::span(links_).subspan(offsets_[point], offsets_[point + 1] - offsets_[point]);
  }
  [[nodiscard]] std::vector<std::vector<Row>> members() const;
  bool move(std::span<const std::vector<Row>> groups, bool keep_count, const Stage& stage);
  void move_points(bool keep_count, const Stage& stage);
  void split();

  std::vector<std::uint32_t> offsets_{0};
  std::vector<Link> links_;
  std::vector<double> degrees_;  // The weight of each point's links.
  double total_ = 0;             // Of the degrees.
  std::vector<std::uint32_t> assignments_;
};

}  // namespace n2v
