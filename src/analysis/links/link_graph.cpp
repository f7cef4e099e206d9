#include "analysis/links/link_graph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/links/sides.hpp"
#include "linalg/shortlist.hpp"

namespace n2v {
namespace {

// However far the weights range, every edge counts for something and none for everything.
constexpr double weakest = 0.05;
constexpr double strongest = 8;

// Each edge's log2(1 + weight / geometric mean of the weights), or nothing without weights.
std::vector<float> strengths_of(const Graph& graph) {
  double logs = 0;
  for (const double weight : graph.weights) logs += std::log(weight);
  std::vector<float> strengths(graph.weights.size());
  const double typical = strengths.empty() ? 1 : std::exp(logs / strengths.size());
  std::ranges::transform(graph.weights, strengths.begin(), [&](double weight) {
    return static_cast<float>(std::clamp(std::log(1 + weight / typical) / std::log(2.0), weakest, strongest));
  });
  return strengths;
}

}  // namespace

Ties::Ties(Node nodes, const std::function<void(const Add&)>& list) : offsets_(nodes + 1), degrees_(nodes) {
  list([&](Node owner, Tie) { ++offsets_[owner + 1]; });
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  ties_.resize(offsets_.back());
  std::vector<std::uint32_t> ends = offsets_;
  list([&](Node owner, Tie tie) {
    ties_[ends[owner]++] = tie;
    degrees_[owner] += tie.strength;
  });
}

void Ties::order_long_rows(const Ties& others, const Stage& stage) {
  constexpr std::size_t nodes_a_run = 256;
  stage.for_ranges(degrees_.size(), nodes_a_run, [&](std::size_t begin, std::size_t end, unsigned) {
    for (Node node = begin; node < end; ++node) {
      if (of(node).size() <= shortest_cut) continue;
      const std::vector<Tie> row(of(node).begin(), of(node).end());
      Shortlist order(row.size());
      for (Row at = 0; at < row.size(); ++at)
        order.offer({row[at].strength * others.degree(row[at].node), at});
      for (std::uint32_t at = offsets_[node]; const Match& match : order.ranked())
        ties_[at++] = row[match.row];
    }
  });
}

double LinkGraph::bytes_needed(const Graph& graph) {
  const double copies = graph.directed ? 4 : 1;
  return (copies * sizeof(Tie) + sizeof(float)) * graph.targets.size() + 72.0 * graph.node_count();
}

LinkGraph::LinkGraph(const Graph& graph, const Stage& stage)
    : nodes_(graph.node_count()), sides_(sides_of(graph)) {
  const std::vector<float> strengths = strengths_of(graph);
  const auto strength = [&](EdgeIndex edge) { return strengths.empty() ? 1.0F : strengths[edge]; };
  const auto ties_from = [&](const std::function<void(Node, Tie, const Ties::Add&)>& add_edge) {
    return Ties(nodes_, [&](const Ties::Add& add) {
      for (Node node = 0; node < nodes_; ++node) {
        for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
          if (graph.targets[edge] != node) add_edge(node, {graph.targets[edge], strength(edge)}, add);
        }
      }
    });
  };

  both_ways_ = ties_from([&](Node source, Tie tie, const Ties::Add& add) {
    if (graph.directed) {
      const EdgeIndex reverse = graph.find_edge(tie.node, source);
      if (reverse == no_edge) add(tie.node, {source, tie.strength});
      if (reverse != no_edge) tie.strength += strength(reverse);
    }
    add(source, tie);
  });
  both_ways_.order_long_rows(both_ways_, stage);
  add_view(both_ways_, both_ways_);
  if (graph.directed && !bipartite()) {
    outgoing_ = ties_from([](Node source, Tie tie, const Ties::Add& add) { add(source, tie); });
    incoming_ =
        ties_from([](Node source, Tie tie, const Ties::Add& add) { add(tie.node, {source, tie.strength}); });
    outgoing_.order_long_rows(incoming_, stage.paused(1));
    incoming_.order_long_rows(outgoing_, stage.paused(1));
    add_view(outgoing_, incoming_);
  }

  Shortlist order(nodes_);
  for (Node node = 0; node < nodes_; ++node) order.offer({incoming().degree(node), node});
  for (const Match& match : order.ranked()) by_popularity_[side(match.row)].push_back(match.row);
  for (unsigned side = 0; side < 2; ++side) {
    double total = 1;
    for (const Node node : by_popularity_[side]) total += incoming().degree(node);
    mean_degrees_[side] = static_cast<float>(total / std::max<std::size_t>(1, by_popularity_[side].size()));
  }
}

void LinkGraph::add_view(const Ties& forward, const Ties& backward) {
  std::vector<float> inflow(nodes_);
  for (Node node = 0; node < nodes_; ++node) {
    for (const Tie tie : forward.of(node)) inflow[tie.node] += tie.strength / forward.degree(node);
  }
  views_.push_back({forward, backward, std::move(inflow)});
}

}  // namespace n2v
