#pragma once

#include <vector>

#include "walk/first_order.hpp"

namespace n2v {

// A stretch of one node's row: the edges from `begin` up to `end`.
struct Stretch {
  EdgeIndex begin = 0;
  EdgeIndex end = 0;
};

// Weighs any stretch of a row, and draws from it, in logarithmic time. A walk can so leave out a hub's few
// heavy edges without scanning its many light ones. Each row has a tree of sums, since a difference of
// running totals would lose light edges that follow a heavy one.
class StretchSampler {
 public:
  // Edges that are lighter than their row's mean count `light_factor` times. `first_order` must outlive it.
  StretchSampler(const FirstOrder& first_order, double light_factor, Execution& execution);

  static double bytes_needed(const Graph& graph) { return 1.0 * sizeof(float) * graph.weights.size(); }

  [[nodiscard]] double weight(EdgeIndex edge) const {
    const double relative = first_order_.relative(edge);
    return relative < 1 ? relative * light_factor_ : relative;
  }
  [[nodiscard]] double weight(Node node, Stretch stretch) const;

  // The stretch must have some weight.
  [[nodiscard]] EdgeIndex draw(Node node, Stretch stretch, Random& random) const;

 private:
  // In a row of d edges, branch i has the children 2i and 2i + 1, and the branches from d on are the edges.
  [[nodiscard]] double branch_weight(Node node, std::uint32_t branch) const;
  template <class Visit>
  void for_covering_branches(Node node, Stretch stretch, Visit visit) const;

  const FirstOrder& first_order_;
  const Graph& graph_;
  double light_factor_;
  std::vector<float> sums_;  // Each row's inner branches. Empty without weights.
};

}  // namespace n2v
