#include "analysis/links/lookalikes.hpp"

#include <ankerl/unordered_dense.h>

#include <cmath>

#include "linalg/shortlist.hpp"

namespace n2v {
namespace {

constexpr std::size_t voters = 20;

// They are sought among the most popular nodes, and around some whose neighbours are like the source.
constexpr std::size_t popular_voters = 8192;
constexpr std::size_t search_width = 512;
constexpr std::size_t neighbors_of_each = 8;

// Where links stay on one side, a voter is itself as likely a target as this many of its neighbours.
constexpr float own_votes = 3;

std::vector<Node> possible_voters(const Ranker& ranker, Node node, const Affinity::Probe& probe) {
  const LinkGraph& graph = ranker.graph();
  ankerl::unordered_dense::set<Node> found;
  for (const Node near :
       ranker.model(graph.opposite(graph.side(node))).tree.near(probe.direction, search_width)) {
    if (!graph.bipartite() && graph.both_ways().degree(near) > 0) found.insert(near);
    for (const Tie tie : graph.both_ways().first(near, neighbors_of_each)) found.insert(tie.node);
  }
  const std::span<const Node> popular = graph.by_popularity(graph.side(node));
  for (const Node other : popular.first(std::min(popular.size(), popular_voters))) {
    if (graph.both_ways().degree(other) > 0) found.insert(other);
  }
  return std::move(found).extract();
}

}  // namespace

std::vector<Tie> targets_of_lookalikes(const Ranker& ranker, Node node, const Affinity::Probe& probe) {
  const LinkGraph& graph = ranker.graph();
  const std::vector<Node> nodes = possible_voters(ranker, node, probe);
  const std::vector<float> likenesses = ranker.affinity().likeness(probe, nodes);
  Shortlist nearest(voters);
  for (std::size_t at = 0; at < nodes.size(); ++at) nearest.offer({likenesses[at], nodes[at]});

  ankerl::unordered_dense::map<Node, float> votes;
  float total = 0;
  for (float rank = 1; const Match& voter : nearest.ranked()) {
    const float weight = 1 / std::sqrt(++rank * (1 + graph.outgoing().degree(voter.row)));
    const auto vote = [&](Node target, float strength) {
      votes[target] += weight * strength;
      total += weight * strength;
    };
    if (!graph.bipartite()) vote(voter.row, own_votes);
    for (const Tie tie : graph.outgoing().first(voter.row, Ties::shortest_cut)) vote(tie.node, tie.strength);
  }
  std::vector<Tie> shares;
  for (const auto& [target, count] : votes) shares.push_back({target, count / total});
  return shares;
}

}  // namespace n2v
