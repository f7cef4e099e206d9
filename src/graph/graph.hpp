#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace n2v {

using Node = std::uint32_t;

// A position in Graph::targets.
using EdgeIndex = std::uint32_t;
constexpr EdgeIndex no_edge = UINT32_MAX;

// Threads that build a table of the edges take this many rows at a time.
constexpr Node rows_per_table_task = 512;

// A kind of node, or a relation between two, by its number. TypeScript holds their names.
using Kind = std::uint16_t;
using Relation = std::uint16_t;

// The relations that each edge stands for: one or more, without repeats.
struct Relations {
  std::vector<std::uint32_t> offsets;  // Edge e has [offsets[e], offsets[e + 1]).
  std::vector<Relation> types;
  std::vector<double> weights;  // Each one's share of its edge's weight. Empty if the input had no weights.

  [[nodiscard]] bool empty() const { return types.empty(); }
  [[nodiscard]] std::span<const Relation> of(EdgeIndex edge) const {
    return {types.data() + offsets[edge], offsets[edge + 1] - offsets[edge]};
  }
};

// Compressed sparse rows. Each row is sorted and free of repeats. An undirected edge is in the rows
// of both its ends with the same weight, and a self-loop is in its row once.
struct Graph {
  std::vector<std::uint32_t> offsets{0};  // Row v is [offsets[v], offsets[v + 1]).
  std::vector<Node> targets;
  std::vector<double> weights;      // Positive and finite. Empty when every weight is 1.
  std::vector<std::uint8_t> sides;  // 0 for sources and 1 for targets. Empty unless read as bipartite.
  bool directed = false;
  bool one_sided = false;     // The user says that it is not bipartite, even if its edges make it look so.
  std::vector<Kind> kinds{};  // By node. Empty unless the input has kinds, or sides.
  Relations relations{};

  [[nodiscard]] Node node_count() const { return static_cast<Node>(offsets.size() - 1); }
  [[nodiscard]] bool weighted() const { return !weights.empty(); }
  [[nodiscard]] std::uint32_t degree(Node node) const { return offsets[node + 1] - offsets[node]; }
  [[nodiscard]] double weight(EdgeIndex edge) const { return weighted() ? weights[edge] : 1.0; }

  [[nodiscard]] std::span<const Node> neighbors(Node node) const {
    return {targets.data() + offsets[node], degree(node)};
  }

  // The edge, or `no_edge`, by a binary search without branches to mispredict.
  [[nodiscard]] EdgeIndex find_edge(Node source, Node target) const {
    EdgeIndex edge = offsets[source];
    for (std::uint32_t size = degree(source); size > 1; size -= size / 2) {
      edge += size / 2 * std::uint32_t{targets[edge + size / 2] <= target};
    }
    return degree(source) > 0 && targets[edge] == target ? edge : no_edge;
  }

  [[nodiscard]] bool has_edge(Node source, Node target) const { return find_edge(source, target) != no_edge; }
};

}  // namespace n2v
