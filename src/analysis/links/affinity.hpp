#pragma once

#include <span>
#include <vector>

#include "analysis/links/link_graph.hpp"
#include "linalg/dense.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// The vectors of a graph's nodes. They must outlive whatever is given them.
struct NodeVectors {
  const Vectors& vectors;
  std::span<const float> inverse_lengths;
  std::vector<Row> rows;  // Each node's vector, or `no_row`. Empty when node i has vector i.

  // `no_row` for a node that has no vector or is untrained.
  [[nodiscard]] Row trained_row(Node node) const {
    const Row row = rows.empty() ? node : rows[node];
    return row != no_row && inverse_lengths[row] > 0 ? row : no_row;
  }
};

// How well two nodes suit each other, by their vectors. A node's direction is its unit vector less the mean
// of all of them, and its taste is the mean direction of its neighbours, at length 1. The affinity of a and b
// is mostly taste(a) · direction(b) + direction(a) · taste(b), which asks whether each is like the other's
// neighbours. Unlike their cosine, it compares users with users and items with items, and it finds proteins
// that bind to each other without being alike.
class Affinity {
 public:
  // A source, made ready to be compared with many nodes.
  struct Probe {
    std::vector<float> direction;
    std::vector<float> with_direction;
    std::vector<float> with_taste;
  };

  Affinity(const LinkGraph& graph, NodeVectors vectors, const Stage& stage);

  [[nodiscard]] bool has_vector(Node node) const { return vectors_.trained_row(node) != no_row; }
  [[nodiscard]] const Vectors& tastes() const { return tastes_; }

  [[nodiscard]] Probe probe(const Source& source) const;

  // Up to a constant for each source.
  [[nodiscard]] float between(const Probe& source, Node target) const;

 private:
  void find_taste(std::span<const Tie> ties, std::span<float> taste) const;

  NodeVectors vectors_;
  std::vector<float> mean_;
  Vectors tastes_;
};

}  // namespace n2v
