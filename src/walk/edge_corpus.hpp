#pragma once

#include "runtime/random.hpp"
#include "walk/alias.hpp"
#include "walk/corpus.hpp"

namespace n2v {

// Edges drawn in proportion to their weight, each a sequence of its source and its target. An epoch
// draws as many as the graph has.
class EdgeCorpus final : public Corpus {
 public:
  // The graph must have an edge, and outlive the corpus.
  EdgeCorpus(const Graph& graph, std::uint64_t seed);

  static double bytes_needed(const Graph& graph) { return 12.0 * graph.targets.size(); }

  [[nodiscard]] Node node_count() const override { return graph_.node_count(); }
  [[nodiscard]] std::uint64_t size() const override;
  [[nodiscard]] double typical_length() const override { return 2; }
  void generate(std::uint64_t first, std::uint32_t count, Sequences& out) const override;
  [[nodiscard]] std::vector<float> occurrences(Execution& execution) const override;

 private:
  const Graph& graph_;
  std::vector<Node> sources_;
  std::vector<AliasCell> alias_;  // Empty without weights.
  Random random_;
};

}  // namespace n2v
