#pragma once

#include "linalg/vectors.hpp"
#include "train/trainer.hpp"
#include "walk/walk_corpus.hpp"

// The embedding methods. Each picks a corpus, checks that the job fits in memory, and trains.
namespace n2v {

// A method's result, which stays in fixed point until it is read.
struct Trained {
  std::vector<Model> parts{};  // A node's vector is its vectors in these, end to end.
  TrainingReport report{};
  bool unit_parts = false;  // Each part is scaled to length 1.
  float scale = 1;

  [[nodiscard]] Node node_count() const { return parts.front().node_count(); }
  [[nodiscard]] bool trained(Node node) const;

  // Writes zeros for an untrained node.
  void read(Node node, std::span<float> out) const;
};

// With p = q = 1 and hierarchical softmax, this is DeepWalk.
Trained node2vec(const Graph& graph, const WalkOptions& walks, const TrainingOptions& options,
                 Execution& execution);

Trained word2vec(Sequences sequences, Node node_count, const TrainingOptions& options, Execution& execution);

enum class LineOrder { first, second, both };

// LINE. Of the options, it uses neither the window, subsampling, the architecture nor the objective.
Trained line(const Graph& graph, LineOrder order, TrainingOptions options, Execution& execution);

constexpr std::uint32_t no_vector = UINT32_MAX;

// Trains the nodes for which `known_rows` holds `no_vector`, around the others, whose vectors are those
// rows of `known` and do not move.
Trained extend(const Graph& graph, const Vectors& known, std::span<const std::uint32_t> known_rows,
               const WalkOptions& walks, TrainingOptions options, Execution& execution);

}  // namespace n2v
