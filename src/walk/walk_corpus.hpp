#pragma once

#include "walk/corpus.hpp"
#include "walk/walker.hpp"

namespace n2v {

// `num_walks` passes over the start nodes in each epoch, each pass in an order of its own. Every epoch
// has fresh walks, since making a walk again costs as much as making a new one.
class WalkCorpus final : public Corpus {
 public:
  // Walks start at `starts`, which may repeat nodes, or at every node if it is empty.
  WalkCorpus(const Graph& graph, const WalkOptions& options, std::uint64_t seed, Execution& execution,
             std::vector<Node> starts = {});

  // Gives a start whose walks end early more of them, so that it gets about as many steps as any other.
  void make_up_for_dead_ends(Execution& execution);

  [[nodiscard]] bool enlarged() const override { return !last_walks_.empty(); }
  [[nodiscard]] Node node_count() const override { return walker_.graph().node_count(); }
  [[nodiscard]] std::uint64_t size() const override {
    return std::uint64_t{pass_size()} * options_.num_walks;
  }
  [[nodiscard]] double typical_length() const override { return typical_length_; }
  void generate(std::uint64_t first, std::uint32_t count, Sequences& out) const override;
  [[nodiscard]] std::vector<float> occurrences(Execution& execution) const override;

 private:
  [[nodiscard]] std::uint32_t start_count() const { return starts_.empty() ? node_count() : starts_.size(); }
  [[nodiscard]] std::uint32_t pass_size() const { return enlarged() ? last_walks_.back() : start_count(); }
  // The start that has this walk of a pass.
  [[nodiscard]] std::uint32_t start_of(std::uint32_t walk) const;
  [[nodiscard]] Node start(std::uint32_t index) const { return starts_.empty() ? index : starts_[index]; }

  Walker walker_;
  WalkOptions options_;
  std::vector<Node> starts_;
  std::vector<std::uint32_t> last_walks_;  // Where each start's walks end in a pass. Empty if each has one.
  double typical_length_;
  Random order_random_;
  Random walk_random_;
};

}  // namespace n2v
