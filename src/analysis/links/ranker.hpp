#pragma once

#include <array>
#include <memory>
#include <vector>

#include "analysis/links/affinity.hpp"
#include "analysis/links/candidates.hpp"
#include "analysis/links/vector_tree.hpp"

namespace n2v {

// What has been learnt about the links that lead to one side of a graph.
struct LinkModel {
  // Of the graph's features. They are fitted by hiding some ties of a sample of sources, one source at a
  // time, and making the hidden targets as likely as possible among that source's candidates.
  std::vector<float> weights;

  // Of the affinity, less the part of it that the graph's features explain. The vectors were trained on the
  // hidden ties too, so a fit to those would trust them far too much: it ranked up to 17% below the graph's
  // features alone. These weights are therefore found from unlinked pairs only.
  std::vector<float> vector_weights;

  std::vector<Node> targets;  // The side's nodes that have a vector, by falling popularity.
  VectorTree tree;            // Of their tastes.
};

// All that suggestions need of a graph and its vectors, made once for many calls. It borrows neither, and
// depends on nothing else: its samples have a fixed seed.
class Ranker {
 public:
  Ranker(const Graph& graph, const NodeVectors& vectors, const Stage& stage);

  [[nodiscard]] const LinkGraph& graph() const { return graph_; }
  [[nodiscard]] const Affinity& affinity() const { return affinity_; }

  // Fits the model of the links to a side, unless that is done.
  void prepare(unsigned side, const Stage& stage);
  [[nodiscard]] bool prepared(unsigned side) const { return models_[side] != nullptr; }
  [[nodiscard]] const LinkModel& model(unsigned side) const { return *models_[side]; }

  // Makes sure of a working space for each of so many threads.
  void reserve(unsigned threads);
  [[nodiscard]] Candidates& candidates(unsigned thread) { return *candidates_[thread]; }

 private:
  std::vector<float> fit_graph(unsigned side, const Stage& stage);
  std::vector<float> weigh_vectors(unsigned side, std::span<const float> weights, const Stage& stage);

  LinkGraph graph_;
  Affinity affinity_;
  std::array<std::unique_ptr<LinkModel>, 2> models_;
  std::vector<std::unique_ptr<Candidates>> candidates_;
};

}  // namespace n2v
