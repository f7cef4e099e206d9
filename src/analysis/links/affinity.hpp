#pragma once

#include <span>
#include <vector>

#include "analysis/links/link_graph.hpp"
#include "analysis/search/coarse.hpp"
#include "linalg/dense.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// The vectors of a graph's nodes.
struct NodeVectors {
  const Vectors& vectors;
  std::span<const float> inverse_lengths;
  std::vector<Row> rows;  // Each node's vector, or `no_row`. Empty when node i has vector i.
};

// How well two nodes suit each other, by their vectors.
//
// A node's direction is its vector, centred, whitened and scaled to length 1. Whitening matters: the
// strongest axes of an embedding repeat what the graph's paths say, and the weak ones add to it. A node's
// taste is the mean direction of its neighbours, at length 1.
//
// The affinity of a and b is mostly taste(a) · direction(b) + direction(a) · taste(b), which asks whether
// each is like the other's neighbours. Unlike their cosine, it compares users with users and items with
// items, and it finds proteins that bind to each other without being alike.
class Affinity {
 public:
  // A source, made ready to be compared with many nodes.
  struct Probe {
    std::vector<float> direction;
    CoarseVectors::Query with_direction;
    CoarseVectors::Query with_taste;
  };

  Affinity(const LinkGraph& graph, const NodeVectors& vectors, const Stage& stage);

  static double bytes_needed(Node nodes, std::size_t dimensions);

  // False for an untrained node too.
  [[nodiscard]] bool has_vector(Node node) const { return rows_[node] != no_row; }
  [[nodiscard]] const CoarseVectors& tastes() const { return tastes_; }

  [[nodiscard]] Probe probe(const Source& source) const;

  // The affinity of a source to each of some nodes.
  [[nodiscard]] std::vector<float> between(const Probe& source, std::span<const Node> targets) const;

  // The cosine of its direction with each one's.
  [[nodiscard]] std::vector<float> likeness(const Probe& source, std::span<const Node> nodes) const;

 private:
  void find_directions(const LinkGraph& graph, const NodeVectors& vectors, const Stage& stage);

  std::vector<Row> rows_;
  CoarseVectors directions_;
  CoarseVectors tastes_;
};

}  // namespace n2v
