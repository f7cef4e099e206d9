#pragma once

#include "walk/corpus.hpp"
#include "walk/walker.hpp"

namespace n2v {

struct WalkOptions {
  double p{};
  double q{};
  std::uint32_t walk_length{};
  std::uint32_t num_walks{};
};

// `num_walks` passes over the start nodes in each epoch, each pass in an order of its own. Every epoch
// has fresh walks, since making a walk again costs as much as making a new one.
class WalkCorpus final : public Corpus {
 public:
  // Walks start at `starts`, which may repeat nodes, or at every node if it is empty.
  WalkCorpus(const Graph& graph, const WalkOptions& options, std::uint64_t seed, Execution& execution,
             std::vector<Node> starts = {});

  [[nodiscard]] Node node_count() const override { return walker_.graph().node_count(); }
  [[nodiscard]] std::uint64_t size() const override {
    return std::uint64_t{pass_size()} * options_.num_walks;
  }
  [[nodiscard]] double typical_length() const override { return options_.walk_length; }
  void generate(std::uint64_t first, std::uint32_t count, Sequences& out) const override;
  [[nodiscard]] std::vector<float> occurrences(Execution& execution) const override;

 private:
  [[nodiscard]] std::uint32_t pass_size() const { return starts_.empty() ? node_count() : starts_.size(); }
  [[nodiscard]] Node start(std::uint32_t index) const { return starts_.empty() ? index : starts_[index]; }

  Walker walker_;
  WalkOptions options_;
  std::vector<Node> starts_;
  Random order_random_;
  Random walk_random_;
};

}  // namespace n2v
