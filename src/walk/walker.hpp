#pragma once

#include <optional>
#include <span>

#include "walk/second_order.hpp"
#include "walk/sequences.hpp"

namespace n2v {

// Makes node2vec's walks. The first step uses the weights alone, and a node without edges ends a walk.
class Walker {
 public:
  static constexpr std::uint32_t most_at_once = Step::most;

  struct Start {
    Node node = 0;
    Random random;
  };

  // The graph must outlive the walker.
  Walker(const Graph& graph, double p, double q, Execution& execution) : first_order_(graph, execution) {
    if (p != 1 || q != 1) second_order_.emplace(first_order_, p, q, execution);
  }
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  static double bytes_needed(const Graph& graph, double q) {
    return FirstOrder::bytes_needed(graph) + SecondOrder::bytes_needed(graph, q);
  }

  [[nodiscard]] const Graph& graph() const { return first_order_.graph(); }

  // Appends a walk of up to `length` nodes for each start. A walk depends on its own start only.
  void walk(std::span<const Start> starts, std::uint32_t length, Sequences& out) const;

 private:
  FirstOrder first_order_;
  std::optional<SecondOrder> second_order_;
};

}  // namespace n2v
