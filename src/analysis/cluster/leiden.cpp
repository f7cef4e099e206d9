#include "analysis/cluster/leiden.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>

namespace n2v {
namespace {

// A move must gain this share of the node's degree, so that rounding cannot send it back and forth.
constexpr double least_move_gain = 1e-6;

// The method is repeated until a pass adds less modularity than this.
constexpr double least_pass_gain = 5e-4;
constexpr std::size_t most_passes = 12;

constexpr std::size_t nodes_a_step = 4096;

std::vector<Row> shuffled_nodes(const Network& network, Random random) {
  std::vector<Row> nodes = all_rows(network.size());
  random.shuffle(nodes);
  return nodes;
}

// The size and the degrees of each community, as nodes come and go.
class Totals {
 public:
  Totals(const Network& network, const Communities& communities, double resolution)
      : network_(network), resolution_(resolution), degrees_(network.size()), sizes_(network.size()) {
    for (Row node = 0; node < network.size(); ++node) add(node, communities[node]);
  }

  void add(Row node, std::uint32_t community) {
    degrees_[community] += network_.degree(node);
    ++sizes_[community];
  }

  void remove(Row node, std::uint32_t community) {
    degrees_[community] -= network_.degree(node);
    if (--sizes_[community] == 0) degrees_[community] = 0;
  }

  [[nodiscard]] std::uint32_t size(std::uint32_t community) const { return sizes_[community]; }

  // Of `fallback`, `spare` and the communities that a removed node's links reach, the one that gains most by
  // it: the weight of its links into the community, less resolution × what chance would put there.
  [[nodiscard]] std::uint32_t best_for(Row node, const LinkSums& sums, std::uint32_t fallback,
                                       std::uint32_t spare) const {
    const double own = network_.degree(node);
    const auto gain = [&](std::uint32_t community) {
      return sums[community] - resolution_ * network_.expected(own, degrees_[community]);
    };
    std::uint32_t best = fallback;
    double most = gain(fallback) + least_move_gain * own;
    const auto consider = [&](std::uint32_t community) {
      if (const double gained = gain(community); gained > most) {
        most = gained;
        best = community;
      }
    };
    for (const std::uint32_t community : sums.reached()) consider(community);
    consider(spare);
    return best;
  }

 private:
  const Network& network_;
  double resolution_;
  std::vector<double> degrees_;
  std::vector<std::uint32_t> sizes_;
};

// Divides each community into connected groups: every node that is still alone joins the best group beside
// it.
Communities refined(const Network& network, const Communities& communities, double resolution, Random random,
                    const Stage& stage) {
  Communities groups = all_rows(network.size());
  Totals totals(network, groups, resolution);
  LinkSums sums(network.size());
  const std::vector<Row> order = shuffled_nodes(network, random);
  stage.for_steps((order.size() + nodes_a_step - 1) / nodes_a_step, [&](std::size_t step) {
    for (std::size_t at = step * nodes_a_step; at < std::min(order.size(), (step + 1) * nodes_a_step); ++at) {
      const Row node = order[at];
      if (totals.size(groups[node]) > 1) continue;
      for (const auto [other, weight] : network.links(node)) {
        if (communities[other] == communities[node]) sums.add(groups[other], weight);
      }
      totals.remove(node, groups[node]);
      groups[node] = totals.best_for(node, sums, groups[node], groups[node]);
      totals.add(node, groups[node]);
      sums.clear();
    }
  });
  return groups;
}

// Moves nodes, merges the groups within each community into the nodes of a coarser network, and goes on
// there.
void leiden_pass(const Network& finest, double resolution, Random random, const Stage& stage,
                 Communities& communities) {
  std::optional<Network> coarse;
  std::vector<Row> coarse_node = all_rows(finest.size());
  Communities current = communities;
  // Each level takes about half of the time that is left.
  for (double left = 1;; left /= 2) {
    const Network& network = coarse ? *coarse : finest;
    const Stage level = stage.between(1 - left, 1 - left / 2);
    move_nodes(network, {resolution}, Random(random.next()), level.part(0, 2), current);
    Communities groups = refined(network, current, resolution, Random(random.next()), level.part(1, 2));
    const std::size_t count = renumber(groups);
    if (count == network.size()) break;
    Communities of_groups(count);
    for (Row node = 0; node < network.size(); ++node) of_groups[groups[node]] = current[node];
    for (Row& node : coarse_node) node = groups[node];
    current = std::move(of_groups);
    renumber(current);
    coarse = Network(network, groups, count);
  }
  for (Row node = 0; node < finest.size(); ++node) communities[node] = current[coarse_node[node]];
}

}  // namespace

void move_nodes(const Network& network, const MoveRules& rules, Random random, const Stage& stage,
                Communities& communities) {
  Totals totals(network, communities, rules.resolution);
  std::vector<std::uint32_t> unused = rules.keep_count ? Communities() : all_rows(network.size());
  std::erase_if(unused, [&](std::uint32_t community) { return totals.size(community) > 0; });
  LinkSums sums(network.size());
  // After the first round, only the neighbours of nodes that moved are looked at again.
  const std::vector<Row> order = shuffled_nodes(network, random);
  std::deque<Row> queue(order.begin(), order.end());
  std::vector<bool> queued(network.size(), true);

  const auto move = [&](Row node) {
    const std::uint32_t own = communities[node];
    if (rules.keep_count && totals.size(own) == 1) return;
    sums.add(network.links(node), communities);
    totals.remove(node, own);
    const std::uint32_t best = totals.best_for(node, sums, own, unused.empty() ? own : unused.back());
    totals.add(node, best);
    sums.clear();
    if (best == own) return;
    communities[node] = best;
    if (totals.size(best) == 1) unused.pop_back();
    if (totals.size(own) == 0) unused.push_back(own);
    for (const Network::Link link : network.links(node)) {
      if (queued[link.node] || communities[link.node] == best) continue;
      queued[link.node] = true;
      queue.push_back(link.node);
    }
  };
  const auto move_some = [&](std::size_t) {
    for (std::size_t left = nodes_a_step; left > 0 && !queue.empty(); --left) {
      const Row node = queue.front();
      queue.pop_front();
      queued[node] = false;
      move(node);
    }
  };
  for (bool first = true; !queue.empty(); first = false)
    (first ? stage : stage.paused(1)).for_steps(queue.size() / nodes_a_step + 1, move_some);
}

void leiden(const Network& network, double resolution, Random random, const Stage& stage,
            Communities& communities) {
  double reached = network.modularity(communities, resolution);
  double left = 1;
  for (std::size_t pass = 0; pass < most_passes; ++pass, left /= 2) {
    leiden_pass(network, resolution, random.fork(pass), stage.between(1 - left, 1 - left / 2), communities);
    const double before = std::exchange(reached, network.modularity(communities, resolution));
    if (reached - before < least_pass_gain) break;
  }
}

void split_disconnected(const Network& network, Communities& communities) {
  Communities parts(network.size(), no_row);
  std::uint32_t count = 0;
  std::vector<Row> pending;
  for (Row root = 0; root < network.size(); ++root) {
    if (parts[root] != no_row) continue;
    parts[root] = count;
    for (pending.push_back(root); !pending.empty();) {
      const Row node = pending.back();
      pending.pop_back();
      for (const Network::Link link : network.links(node)) {
        if (parts[link.node] != no_row || communities[link.node] != communities[root]) continue;
        parts[link.node] = count;
        pending.push_back(link.node);
      }
    }
    ++count;
  }
  communities = std::move(parts);
}

}  // namespace n2v
