#include "analysis/cluster/network.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace n2v {
namespace {

// No weight counts as a smaller share of the heaviest, so that no edge is lost to rounding.
constexpr double lightest_share = 1e-30;

// Calls visit(from, to, weight) for each edge between nodes that have places, with weights of at most 1. An
// undirected edge comes by in both directions, and so a self-loop comes with twice its weight.
template <class Visit>
void for_edges(const Graph& graph, std::span<const Row> places, const Visit& visit) {
  const double heaviest = graph.weighted() ? std::ranges::max(graph.weights) : 1;
  for (Node node = 0; node < graph.node_count(); ++node) {
    const Row from = places[node];
    for (EdgeIndex edge = graph.offsets[node]; from != no_row && edge < graph.offsets[node + 1]; ++edge) {
      const Row to = places[graph.targets[edge]];
      const double weight = std::max(graph.weight(edge) / heaviest, lightest_share);
      if (to != no_row) visit(from, to, from == to && !graph.directed ? 2 * weight : weight);
    }
  }
}

}  // namespace

double modularity(const Graph& graph, std::span<const Row> places, const Communities& communities) {
  std::vector<double> out(communities.size()), in(communities.size());
  double inside = 0;
  double total = 0;
  for_edges(graph, places, [&](Row from, Row to, double weight) {
    out[communities[from]] += weight;
    in[communities[to]] += weight;
    inside += communities[from] == communities[to] ? weight : 0;
    total += weight;
  });
  return total > 0 ? (inside - std::inner_product(out.begin(), out.end(), in.begin(), 0.0) / total) / total
                   : 0;
}

double Network::bytes_needed(const Graph& graph, std::size_t size) {
  // The networks of its communities together are seldom as large again.
  constexpr double copies = 3;
  constexpr double bytes_per_node = 64;
  return copies *
         ((graph.directed ? 2.0 : 1.0) * sizeof(Link) * graph.targets.size() + bytes_per_node * size);
}

Network::Network(const Graph& graph, std::span<const Row> places, std::size_t size)
    : offsets_(size + 1), degrees_(size) {
  for_edges(graph, places, [&](Row from, Row to, double) {
    if (from == to) return;
    ++offsets_[from + 1];
    if (graph.directed) ++offsets_[to + 1];
  });
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  links_.resize(offsets_.back());

  std::vector<std::uint32_t> ends = offsets_;
  const auto add = [&](Row from, Row to, float weight) {
    degrees_[from] += weight;
    if (from != to) links_[ends[from]++] = {to, weight};
  };
  for_edges(graph, places, [&](Row from, Row to, double weight) {
    add(from, to, static_cast<float>(weight));
    if (graph.directed) add(to, from, static_cast<float>(weight));
  });
  const double total = std::accumulate(degrees_.begin(), degrees_.end(), 0.0);
  inverse_total_ = total > 0 ? 1 / total : 0;
}

Network::Network(const Network& finer, const Communities& communities, std::size_t count)
    : offsets_{0}, degrees_(count), inverse_total_(finer.inverse_total_) {
  // Each community's members, as a linked list.
  std::vector<Row> first(count, no_row), next(finer.size());
  for (Row node = finer.size(); node-- > 0;) next[node] = std::exchange(first[communities[node]], node);
  LinkSums sums(count);
  for (std::uint32_t community = 0; community < count; ++community) {
    for (Row node = first[community]; node != no_row; node = next[node]) {
      degrees_[community] += finer.degree(node);
      sums.add(finer.links(node), communities);
    }
    for (const std::uint32_t other : sums.reached()) {
      if (other != community) links_.push_back({other, static_cast<float>(sums[other])});
    }
    sums.clear();
    offsets_.push_back(links_.size());
  }
}

double Network::modularity(const Communities& communities, double resolution) const {
  if (inverse_total_ == 0) return 0;
  std::vector<double> totals(size());
  double between = 0;  // Each link is met from both ends.
  for (Row node = 0; node < size(); ++node) {
    totals[communities[node]] += degrees_[node];
    for (const Link link : links(node))
      between += communities[link.node] != communities[node] ? link.weight : 0;
  }
  double by_chance = 0;
  for (const double total : totals) by_chance += expected(total, total);
  return 1 - (between + resolution * by_chance) * inverse_total_;
}

std::size_t renumber(Communities& communities) {
  std::vector<std::uint32_t> numbers(communities.empty() ? 0 : std::ranges::max(communities) + 1, no_row);
  std::uint32_t count = 0;
  for (std::uint32_t& community : communities) {
    if (numbers[community] == no_row) numbers[community] = count++;
    community = numbers[community];
  }
  return count;
}

}  // namespace n2v
