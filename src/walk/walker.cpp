#include "walk/walker.hpp"

#include <algorithm>
#include <array>

namespace n2v {

Walker::Walker(const Graph& graph, const WalkOptions& options, Execution& execution)
    : graph_(graph),
      metapaths_(options.metapaths.empty() ? std::nullopt : std::make_optional<Metapaths>(graph, options)),
      first_order_(metapaths_ ? metapaths_->parts() : graph, execution) {
  if (options.p != 1 || options.q != 1)
    second_order_.emplace(first_order_, options.p, options.q, options.extended, execution);
}

double Walker::bytes_needed(const Graph& graph, const WalkOptions& options) {
  return Metapaths::bytes_needed(graph, options) + FirstOrder::bytes_needed(graph) +
         SecondOrder::bytes_needed(graph, options.q, options.extended);
}

// Along metapaths, a step's `current` is the part of the node's row that it draws from.
void Walker::walk(std::span<const Start> starts, std::uint32_t length, Sequences& out) const {
  const Graph& graph = first_order_.graph();
  const std::size_t base = out.nodes.size();
  out.nodes.resize(base + starts.size() * length);
  Node* const walks = out.nodes.data() + base;
  std::array<std::uint32_t, most_at_once> lengths{};
  std::array<Metapaths::Position, most_at_once> positions{};
  std::array<Step, most_at_once> storage;
  std::span<Step> steps(storage.data(), starts.size());
  for (std::uint32_t slot = 0; slot < starts.size(); ++slot) {
    steps[slot] = {.random = starts[slot].random, .current = starts[slot].node, .walk = slot};
    walks[slot * length] = starts[slot].node;
    lengths[slot] = length;
  }
  if (metapaths_) {
    for (Step& step : steps)
      step.current = metapaths_->begin(step.current, step.random, positions[step.walk]);
  }

  for (std::uint32_t place = 1; place < length && !steps.empty(); ++place) {
    for (std::size_t index = 0; index < steps.size();) {
      Step& step = steps[index];
      if (graph.degree(step.current) > 0) {
        step.propose(first_order_);
        ++index;
      } else {
        lengths[step.walk] = place;
        step = steps.back();
        steps = steps.first(steps.size() - 1);
      }
    }
    if (second_order_ && place > 1) second_order_->apply(steps);
    for (Step& step : steps) {
      step.arrival = step.edge;
      step.previous = step.current;
      step.current = walks[step.walk * length + place] = graph.targets[step.arrival];
    }
    if (metapaths_) {
      for (Step& step : steps) step.current = metapaths_->advance(step.current, positions[step.walk]);
    }
  }

  // Closes the gaps that walks which ended early have left.
  Node* end = walks;
  for (std::uint32_t slot = 0; slot < starts.size(); ++slot) {
    const Node* const walk = walks + slot * length;
    end = end == walk ? end + lengths[slot] : std::copy_n(walk, lengths[slot], end);
    out.offsets.push_back(end - out.nodes.data());
  }
  out.nodes.resize(out.offsets.back());
}

}  // namespace n2v
