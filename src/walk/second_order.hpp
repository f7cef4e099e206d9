#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "walk/edge_set.hpp"
#include "walk/first_order.hpp"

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
class SecondOrder {
 public:
  // `first_order` must outlive it.
  SecondOrder(const FirstOrder& first_order, double p, double q, Execution& execution);

  static double bytes_needed(const Graph& graph, double q);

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
  [[nodiscard]] EdgeIndex exact_step(Step& step) const;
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
  std::unique_ptr<const EdgeSet> edges_;  // Unless q = 1, when near and far are alike.
  std::vector<EdgeIndex> reverse_;        // The edge back, for each edge, when returns are favoured.
  // What `shared` has found for each edge, when q > 1. Threads that race to fill one write the same.
  mutable std::vector<std::atomic<std::uint64_t>> shared_;
};

}  // namespace n2v
