#include "analysis/cluster/communities.hpp"

#include <algorithm>
#include <utility>

#include "graph/two_way.hpp"

namespace n2v {
namespace {

// How much chance counts against a cluster, where plain modularity has 1. That is known to merge real groups
// that are small beside the graph. From 2 up, a graph of two clear groups would start to be split.
constexpr double resolution = 1.5;

constexpr std::size_t most_sweeps = 8;
constexpr std::size_t most_levels = 8;

// A move must gain this share of the moved degrees, so that rounding cannot send a point back and forth.
constexpr double least_gain = 1e-6;

}  // namespace

double Communities::bytes_needed(const Graph& graph, std::size_t points) {
  const double links = (graph.directed ? 2.0 : 1.0) * sizeof(Link) * graph.targets.size();
  return links + (graph.directed ? two_way_bytes(graph) : 0) + 96.0 * points + 4.0 * graph.node_count();
}

Communities::Communities(const Graph& graph, std::span<const Row> point_of_node,
                         std::vector<std::uint32_t> assignments)
    : degrees_(assignments.size()), assignments_(std::move(assignments)) {
  const Graph undirected = graph.directed ? two_way(graph) : Graph();
  const Graph& edges = graph.directed ? undirected : graph;
  const double heaviest = edges.weighted() ? std::ranges::max(edges.weights) : 1;
  std::vector<Node> node_of_point(degrees_.size(), no_row);
  for (Node node = 0; node < edges.node_count(); ++node) {
    if (point_of_node[node] != no_row) node_of_point[point_of_node[node]] = node;
  }

  links_.reserve(edges.targets.size());
  for (Row point = 0; point < degrees_.size(); ++point) {
    const Node node = node_of_point[point];
    for (std::uint32_t rank = 0; node != no_row && rank < edges.degree(node); ++rank) {
      const EdgeIndex edge = edges.offsets[node] + rank;
      const Row other = point_of_node[edges.targets[edge]];
      // Both ends of a self-loop count.
      const auto weight = static_cast<float>(edges.weight(edge) / heaviest * (other == point ? 2 : 1));
      if (other == no_row || weight == 0) continue;
      links_.push_back({other, weight});
      degrees_[point] += weight;
      total_ += weight;
    }
    offsets_.push_back(links_.size());
  }
}

std::vector<std::vector<Row>> Communities::members() const {
  std::vector<std::vector<Row>> lists(std::ranges::max(assignments_) + 1);
  for (Row point = 0; point < assignments_.size(); ++point) lists[assignments_[point]].push_back(point);
  return lists;
}

// Moves each group of points, which share a cluster, to the cluster where
//   weight of its edges into the cluster − resolution × its degrees × the cluster's degrees / all degrees
// is highest, until none moves. Returns whether any did.
bool Communities::move(std::span<const std::vector<Row>> groups, bool keep_count, const Stage& stage) {
  const std::size_t count = std::ranges::max(assignments_) + 1;
  std::vector<double> cluster_degrees(count);
  std::vector<std::size_t> sizes(count);
  for (Row point = 0; point < assignments_.size(); ++point) {
    cluster_degrees[assignments_[point]] += degrees_[point];
    ++sizes[assignments_[point]];
  }
  std::vector<double> pulls(count);
  std::vector<std::uint32_t> pulling;
  std::size_t moves = 0;

  const auto place = [&](std::span<const Row> group) {
    const std::uint32_t own = assignments_[group[0]];
    if (keep_count && sizes[own] == group.size()) return;
    double degree = 0;
    for (const Row point : group) {
      degree += degrees_[point];
      assignments_[point] = no_row;
    }
    for (const Row point : group) {
      for (const Link link : links_of(point)) {
        const std::uint32_t other = assignments_[link.point];
        if (other == no_row) continue;
        if (pulls[other] == 0) pulling.push_back(other);
        pulls[other] += link.weight;
      }
    }
    cluster_degrees[own] -= degree;
    const auto gain = [&](std::uint32_t cluster) {
      return pulls[cluster] - resolution * degree * cluster_degrees[cluster] / total_;
    };
    std::uint32_t best = own;
    for (const std::uint32_t other : pulling) {
      if (gain(other) > gain(best) + least_gain * degree) best = other;
    }
    for (const std::uint32_t other : pulling) pulls[other] = 0;
    pulling.clear();
    for (const Row point : group) assignments_[point] = best;
    cluster_degrees[best] += degree;
    sizes[own] -= group.size();
    sizes[best] += group.size();
    moves += best != own ? 1 : 0;
  };

  constexpr std::size_t groups_a_step = 1024;
  for (std::size_t sweep = 0, before = SIZE_MAX; sweep < most_sweeps && moves != before; ++sweep) {
    before = moves;
    stage.part(sweep, most_sweeps)
        .for_steps((groups.size() + groups_a_step - 1) / groups_a_step, [&](std::size_t step) {
          for (std::size_t at = step * groups_a_step;
               at < std::min(groups.size(), (step + 1) * groups_a_step); ++at) {
            if (!groups[at].empty()) place(groups[at]);
          }
        });
  }
  return moves > 0;
}

void Communities::move_points(bool keep_count, const Stage& stage) {
  std::vector<std::vector<Row>> singles(assignments_.size());
  for (Row point = 0; point < singles.size(); ++point) singles[point].push_back(point);
  move(singles, keep_count, stage);
}

// Makes each connected part of a cluster a cluster, which never lowers the modularity. A point without edges
// goes with the largest part of its cluster.
void Communities::split() {
  std::vector<std::uint32_t> parts(assignments_.size(), no_row);
  std::uint32_t count = 0;
  std::vector<Row> found;
  for (const std::vector<Row>& cluster : members()) {
    std::size_t most = 0;
    std::uint32_t largest = count;
    for (const Row root : cluster) {
      if (parts[root] != no_row || links_of(root).empty()) continue;
      parts[root] = count;
      found.assign(1, root);
      for (std::size_t at = 0; at < found.size(); ++at) {
        for (const Link link : links_of(found[at])) {
          if (parts[link.point] != no_row || assignments_[link.point] != assignments_[root]) continue;
          parts[link.point] = count;
          found.push_back(link.point);
        }
      }
      if (found.size() > most) largest = count;
      most = std::max(most, found.size());
      ++count;
    }
    if (most == 0 && !cluster.empty()) ++count;
    for (const Row point : cluster) {
      if (parts[point] == no_row) parts[point] = largest;
    }
  }
  assignments_ = std::move(parts);
}

void Communities::refine(const Stage& stage) { move_points(true, stage); }

void Communities::regroup(const Stage& stage) {
  move_points(false, stage.part(0, 3));
  split();
  for (std::size_t level = 0; level < most_levels; ++level) {
    if (!move(members(), false, stage.part(1, 3).part(level, most_levels))) break;
  }
  move_points(false, stage.part(2, 3));
  split();
}

double Communities::modularity() const {
  if (total_ == 0) return 0;
  double sum = 0;
  for (const std::vector<Row>& cluster : members()) {
    double share = 0;
    for (const Row point : cluster) {
      share += degrees_[point] / total_;
      for (const Link link : links_of(point))
        sum += assignments_[link.point] == assignments_[point] ? link.weight / total_ : 0;
    }
    sum -= share * share;
  }
  return sum;
}

}  // namespace n2v
