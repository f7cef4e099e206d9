#include "walk/metapaths.hpp"

#include <algorithm>

#include "runtime/error.hpp"
#include "walk/weighted_choice.hpp"

namespace n2v {
namespace {

// Numbers the kinds that the paths name. Every other kind gets the number after theirs.
class Columns {
 public:
  explicit Columns(const std::vector<Metapath>& metapaths) {
    for (const Metapath& path : metapaths) {
      for (const Kind kind : path) {
        if (kind >= numbers_.size()) numbers_.resize(kind + 1U, unnamed);
        if (numbers_[kind] == unnamed) numbers_[kind] = count_++;
      }
    }
  }

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] std::uint32_t of(Kind kind) const {
    return kind < numbers_.size() ? std::min(numbers_[kind], count_) : count_;
  }

  // Pairs of kinds are numbered too.
  [[nodiscard]] std::uint32_t pair_count() const { return (count_ + 1) * (count_ + 1); }
  [[nodiscard]] std::uint32_t of(Kind from, Kind to) const { return of(from) * (count_ + 1) + of(to); }

 private:
  static constexpr std::uint32_t unnamed = UINT32_MAX;

  std::vector<std::uint32_t> numbers_;
  std::uint32_t count_ = 0;
};

void copy_edge(const Graph& graph, EdgeIndex edge, Graph& into) {
  into.targets.push_back(graph.targets[edge]);
  if (graph.weighted()) into.weights.push_back(graph.weights[edge]);
}

Graph split_by_kind(const Graph& graph, const Columns& columns) {
  Graph parts;
  parts.directed = true;
  parts.offsets.reserve(std::size_t{graph.node_count()} * columns.count() + 2);
  parts.targets.reserve(graph.targets.size());
  parts.weights.reserve(graph.weights.size());
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (std::uint32_t column = 0; column < columns.count(); ++column) {
      for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
        if (columns.of(graph.kinds[graph.targets[edge]]) == column) copy_edge(graph, edge, parts);
      }
      parts.offsets.push_back(parts.targets.size());
    }
  }
  parts.offsets.push_back(parts.targets.size());
  return parts;
}

// A step that no edge can take would end every walk there, which is never what was meant.
void require_every_step(const Graph& graph, const WalkOptions& options, const Columns& columns) {
  std::vector<std::uint8_t> linked(columns.pair_count());
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (const Node next : graph.neighbors(node))
      linked[columns.of(graph.kinds[node], graph.kinds[next])] = 1;
  }
  for (const Metapath& path : options.metapaths) {
    for (std::size_t at = 1; at < path.size(); ++at) {
      if (linked[columns.of(path[at - 1], path[at])] != 0) continue;
      const bool reversed = linked[columns.of(path[at], path[at - 1])] != 0;
      throw Error(
          ErrorCode::invalid_option,
          "Option \"metapaths\" steps from the kind '" + options.kind_names[path[at - 1]] + "' to '" +
              options.kind_names[path[at]] + "', but no edge leads that way." +
              (reversed ? " Edges lead the other way, so read the graph with \"directed\" set to false."
                        : ""));
    }
  }
}

}  // namespace

Metapaths::Metapaths(const Graph& graph, const WalkOptions& options)
    : kinds_(graph.kinds), beginnings_(options.kind_names.size()) {
  const Columns columns(options.metapaths);
  require_every_step(graph, options, columns);
  columns_ = columns.count();
  parts_ = split_by_kind(graph, columns);

  std::vector<std::vector<Position>> heads(beginnings_.size());
  for (const Metapath& path : options.metapaths) {
    const auto head = static_cast<Position>(places_.size());
    const auto steps = static_cast<std::uint32_t>(path.size() - 1);
    heads[path.front()].push_back(head);
    for (std::uint32_t at = 0; at < steps; ++at) {
      places_.push_back({columns.of(path[at + 1]), head + (at + 1) % steps});
      beginnings_[path[at]].push_back(head + at);
    }
  }
  for (const Metapath& path : options.metapaths) beginnings_[path.front()] = heads[path.front()];
}

double Metapaths::bytes_needed(const Graph& graph, const WalkOptions& options) {
  if (options.metapaths.empty()) return 0;
  // Each part has an offset, and with weights its heaviest edge's.
  const double parts = 1.0 * graph.node_count() * Columns(options.metapaths).count();
  return 8 * parts + 1.0 * sizeof(Node) * graph.targets.size() + 1.0 * sizeof(double) * graph.weights.size();
}

Node Metapaths::begin(Node node, Random& random, Position& position) const {
  WeightedChoice<Position> choice(random);
  for (const Position place : beginnings_[kinds_[node]])
    choice.offer(place, parts_.degree(part(node, place)) > 0 ? 1 : 0);
  position = choice.chosen();
  return choice.total() > 0 ? part(node, position) : parts_.node_count() - 1;
}

Graph along_metapaths(const Graph& graph, const std::vector<Metapath>& metapaths) {
  const Columns columns(metapaths);
  std::vector<std::uint8_t> taken(columns.pair_count());
  for (const Metapath& path : metapaths) {
    for (std::size_t at = 1; at < path.size(); ++at)
      taken[columns.of(path[at - 1], path[at])] = taken[columns.of(path[at], path[at - 1])] = 1;
  }
  Graph kept{{0}, {}, {}, graph.sides, graph.directed, graph.one_sided, graph.kinds};
  kept.targets.reserve(graph.targets.size());
  kept.weights.reserve(graph.weights.size());
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
      if (taken[columns.of(graph.kinds[node], graph.kinds[graph.targets[edge]])] != 0)
        copy_edge(graph, edge, kept);
    }
    kept.offsets.push_back(kept.targets.size());
  }
  return kept;
}

}  // namespace n2v
