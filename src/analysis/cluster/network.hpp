#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "linalg/dense.hpp"

namespace n2v {

// Each node's community, by a number below the count of nodes.
using Communities = std::vector<std::uint32_t>;

// Modularity as networkx computes it. With A(u, v) the weight from u to v, and T the sum of all A, it is
//
//   Σ over the communities of (A inside − their out-degrees × their in-degrees / T) / T
//
// That is Leicht and Newman's (2008). An undirected edge, a self-loop too, stands for one in each direction,
// which gives Newman's. `places` has each graph node's place in `communities`, or `no_row` to leave it out.
double modularity(const Graph& graph, std::span<const Row> places, const Communities& communities);

// A graph as the search for communities sees it: without directions, and with a pair's two weights added up.
// With directions, a hub's leaves would gain nothing by joining it.
class Network {
 public:
  struct Link {
    Row node;
    float weight;
  };

  // `places` has each graph node's number here, below `size`, or `no_row` to leave it and its edges out.
  Network(const Graph& graph, std::span<const Row> places, std::size_t size);

  // The network that has a node for each community of `finer`. They are numbered from 0 to `count` − 1.
  Network(const Network& finer, const Communities& communities, std::size_t count);

  static double bytes_needed(const Graph& graph, std::size_t size);

  [[nodiscard]] std::size_t size() const { return degrees_.size(); }
  [[nodiscard]] double degree(Row node) const { return degrees_[node]; }

  // Without self-loops. A neighbour may be listed twice.
  [[nodiscard]] std::span<const Link> links(Row node) const {
    return std::span(links_).subspan(offsets_[node], offsets_[node + 1] - offsets_[node]);
  }

  // The weight of the links that chance would put between two sets of nodes, from the sums of their degrees.
  [[nodiscard]] double expected(double degrees, double others) const {
    return degrees * others * inverse_total_;
  }

  // With chance counted `resolution` times.
  [[nodiscard]] double modularity(const Communities& communities, double resolution) const;

 private:
  std::vector<std::uint32_t> offsets_;
  std::vector<Link> links_;
  std::vector<double> degrees_;
  double inverse_total_ = 0;  // Of the degrees.
};

// Adds up a node's links by the community that they lead to, in time linear in the links.
class LinkSums {
 public:
  explicit LinkSums(std::size_t communities) : sums_(communities) {}

  void add(std::span<const Network::Link> links, const Communities& communities) {
    for (const auto [node, weight] : links) add(communities[node], weight);
  }

  void add(std::uint32_t community, float weight) {
    if (sums_[community] == 0) reached_.push_back(community);
    sums_[community] += weight;
  }

  void clear() {
    for (const std::uint32_t community : reached_) sums_[community] = 0;
    reached_.clear();
  }

  [[nodiscard]] std::span<const std::uint32_t> reached() const { return reached_; }
  [[nodiscard]] double operator[](std::uint32_t community) const { return sums_[community]; }

 private:
  std::vector<double> sums_;
  std::vector<std::uint32_t> reached_;
};

// Numbers the communities from 0 in order of appearance, and returns their count.
std::size_t renumber(Communities& communities);

}  // namespace n2v
