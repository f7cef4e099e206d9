#include "methods/neighbor_means.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/dense.hpp"
#include "runtime/streams.hpp"

namespace n2v {
namespace {

// An edge, in either direction, between a node without a vector and another node.
struct Link {
  Node from;
  Node to;  // Has no vector at the start.
  double weight;
};

class Spread {
 public:
  Spread(const Graph& graph, Matrix& vectors) : vectors_(vectors), placed_(graph.node_count()) {
    for (Node node = 0; node < graph.node_count(); ++node) placed_[node] = !vectors.is_zero(node);
    if (std::ranges::all_of(placed_, std::identity())) return;
    for (Node node = 0; node < graph.node_count(); ++node) {
      for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
        const Node target = graph.targets[edge];
        if (!placed_[target]) links_.push_back({node, target, graph.weight(edge)});
        if (!placed_[node] && graph.directed) links_.push_back({target, node, graph.weight(edge)});
      }
    }
    std::ranges::stable_sort(links_, {}, &Link::from);
  }

  void run(Random random) {
    std::vector<Link> frontier;
    std::ranges::copy_if(links_, std::back_inserter(frontier),
                         [&](const Link& link) { return placed_[link.from]; });
    spread(frontier);
    for (const Link& link : links_) {
      if (placed_[link.to]) continue;
      const auto row = vectors_.row(link.to);
      for (float& value : row) value = static_cast<float>(random.uniform() - 0.5);
      scale(row, inverse_length(row));
      placed_[link.to] = true;
      const auto onward = links_from(link.to);
      spread({onward.begin(), onward.end()});
    }
  }

 private:
  [[nodiscard]] std::span<const Link> links_from(Node node) const {
    return std::ranges::equal_range(links_, node, {}, &Link::from);
  }

  // Breadth first. Each link of the frontier comes from a node that has its vector.
  void spread(std::vector<Link> frontier) {
    while (!frontier.empty()) {
      std::erase_if(frontier, [&](const Link& link) { return placed_[link.to]; });
      std::ranges::stable_sort(frontier, {}, &Link::to);
      std::vector<Link> next;
      for (auto first = frontier.begin(); first != frontier.end();) {
        const Node node = first->to;
        const auto last =
            std::find_if(first, frontier.end(), [&](const Link& link) { return link.to != node; });
        place(node, {first, last});
        std::ranges::copy(links_from(node), std::back_inserter(next));
        first = last;
      }
      frontier = std::move(next);
    }
  }

  void place(Node node, std::span<const Link> links) {
    const double heaviest = std::ranges::max(links, {}, &Link::weight).weight;
    double total = 0;
    for (const Link& link : links) total += link.weight / heaviest;
    for (const Link& link : links) {
      add_scaled(vectors_.row(node), static_cast<float>(link.weight / heaviest / total),
                 vectors_.row(link.from));
    }
    // Its neighbours' vectors may cancel.
    if (vectors_.is_zero(node)) std::ranges::copy(vectors_.row(links.front().from), vectors_[node]);
    placed_[node] = true;
  }

  Matrix& vectors_;
  std::vector<bool> placed_;
  std::vector<Link> links_;  // In the order of `from`.
};

}  // namespace

void fill_from_neighbors(const Graph& graph, std::uint64_t seed, Matrix& vectors) {
  Spread(graph, vectors).run(random_stream(seed, Stream::unreached_components));
}

}  // namespace n2v
