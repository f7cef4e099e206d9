#pragma once

#include <optional>
#include <span>

#include "walk/metapaths.hpp"
#include "walk/options.hpp"
#include "walk/second_order.hpp"
#include "walk/sequences.hpp"

namespace n2v {

// Makes node2vec's walks, or walks along metapaths. The first step uses the weights alone, and a walk ends at
// a node that has no edge for it to take.
class Walker {
 public:
  static constexpr std::uint32_t most_at_once = Step::most;

  struct Start {
    Node node = 0;
    Random random;
  };

  // The graph must outlive the walker.
  Walker(const Graph& graph, const WalkOptions& options, Execution& execution);
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  static double bytes_needed(const Graph& graph, const WalkOptions& options);

  [[nodiscard]] const Graph& graph() const { return graph_; }

  // Whether a walk that has begun can end early.
  [[nodiscard]] bool may_meet_dead_ends() const { return first_order_.graph().directed; }

  // Appends a walk of up to `length` nodes for each start. A walk depends on its own start only.
  void walk(std::span<const Start> starts, std::uint32_t length, Sequences& out) const;

 private:
  const Graph& graph_;
  std::optional<Metapaths> metapaths_;
  FirstOrder first_order_;  // Over the metapaths' parts, if there are any.
  std::optional<SecondOrder> second_order_;
};

}  // namespace n2v
