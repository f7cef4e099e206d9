#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "walk/edge_set.hpp"
#include "walk/first_order.hpp"
#include "walk/stretch_sampler.hpp"
#include "walk/tightness.hpp"

namespace n2v {

// The next step of a walk that has come from t to v.
struct Step {
  // Walks advance together, so that their cache misses overlap.
  static constexpr std::uint32_t most = 32;

  Random random;
  Node previous = 0;
  Node current = 0;
  EdgeIndex arrival = 0;     // From `previous` to `current`.
  EdgeIndex edge = 0;        // Out of `current`: proposed, and in the end taken.
  std::uint32_t height = 0;  // Uniform below 2^31. It decides whether the proposal stands.
  std::uint32_t walk = 0;    // Its place among the walks that started together.

  void propose(const FirstOrder& first_order) {
    const std::uint64_t bits = random.next();
    edge = first_order.draw(current, bits);
    height = (first_order.graph().weighted() ? random.next() : bits) >> 33;
  }
};

// node2vec's bias, exactly, in memory linear in the edges. A walk moves to x in proportion to w(v, x) α,
// where α is 1/p if x = t ("back"), 1 if the edge t→x exists ("near"), and 1/q otherwise ("far").
//
// When `extended`, the bias is node2vec+'s (Liu, Hirn and Krishnan, 2023), in which x is near by degrees:
// α = n + (1 − n)/q, where n is the tightness of t→x. If that is below 1 and v→x is lighter than the mean of
// v's edges, the step is "noisy" and α = min(1, 1/q).
class SecondOrder {
 public:
  // `first_order` must outlive it.
  SecondOrder(const FirstOrder& first_order, double p, double q, bool extended, Execution& execution);

  static double bytes_needed(const Graph& graph, double q, bool extended);

  // Turns each step's proposal into the edge that it takes. A step's outcome depends on that step alone.
  void apply(std::span<Step> steps) const;

 private:
  // Which steps join cannot be predicted, so adding does not branch.
  class Selection {
   public:
    void add_if(Step* step, bool wanted) {
      steps_[size_] = step;
      size_ += wanted;
    }
    [[nodiscard]] std::span<Step* const> all() const { return {steps_.data(), size_}; }

   private:
    std::array<Step*, Step::most + 1> steps_;
    std::size_t size_ = 0;
  };

  [[nodiscard]] std::uint64_t shared(EdgeIndex arrival, Node shorter, Node longer) const;
  [[nodiscard]] bool take_excess(Step& step) const;
  [[nodiscard]] Selection try_excess(const Selection& steps) const;
  [[nodiscard]] Selection try_base(const Selection& steps) const;
  [[nodiscard]] EdgeIndex step_around_return(Step& step) const;
  [[nodiscard]] EdgeIndex exact_step(Step& step) const;
  // From 0 for a far edge to 1 for a near one. The edge must not lead back.
  [[nodiscard]] double nearness(Node previous, EdgeIndex edge) const;
  // An edge's weight, relative to its row, times α.
  [[nodiscard]] double biased_weight(Node previous, EdgeIndex edge) const;
  [[nodiscard]] std::uint32_t shorter_degree(const Step& step) const {
    return std::min(graph_.degree(step.previous), graph_.degree(step.current));
  }
  [[nodiscard]] bool is_near(Node from, Node node) const {
    return edges_ && edges_->row(from).contains(node);
  }

  const FirstOrder& first_order_;
  const Graph& graph_;
  double back_bias_;    // 1/p
  double far_bias_;     // 1/q
  double near_excess_;  // 1 − 1/q, or 0
  // The heights below which a proposal to go back, or near, stands.
  std::uint32_t back_height_;
  std::uint32_t near_height_;
  std::unique_ptr<const EdgeSet> edges_;        // Unless q = 1, when near and far are alike.
  std::unique_ptr<const Tightness> tightness_;  // When extended, if that makes a difference.
  StretchSampler far_weights_;      // Times 1/q, the biased weights of edges whose ends t has no edge to.
  std::vector<EdgeIndex> reverse_;  // The edge back, for each edge, when returns are favoured.
  // What `shared` has found for each edge, when q > 1. Threads that race to fill one write the same.
  mutable std::vector<std::atomic<std::uint64_t>> shared_;
};

}  // namespace n2v
