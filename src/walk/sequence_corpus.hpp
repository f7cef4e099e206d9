#pragma once

#include <utility>

#include "runtime/permutation.hpp"
#include "runtime/streams.hpp"
#include "walk/corpus.hpp"

namespace n2v {

// The caller's own sequences, in a fresh order each epoch.
class SequenceCorpus final : public Corpus {
 public:
  SequenceCorpus(Sequences sequences, Node node_count, std::uint64_t seed)
      : sequences_(std::move(sequences)),
        node_count_(node_count),
        random_(random_stream(seed, Stream::sequence_order)) {}

  [[nodiscard]] Node node_count() const override { return node_count_; }
  [[nodiscard]] std::uint64_t size() const override { return sequences_.size(); }

  [[nodiscard]] double typical_length() const override {
    return static_cast<double>(sequences_.nodes.size()) / sequences_.size();
  }

  void generate(std::uint64_t first, std::uint32_t count, Sequences& out) const override {
    for (std::uint64_t number = first; number < first + count; ++number) {
      const Permutation order(size(), random_.fork(number / size()));
      out.push_back(sequences_[order[number % size()]]);
    }
  }

  [[nodiscard]] std::vector<float> occurrences(Execution&) const override {
    std::vector<std::uint32_t> counts(node_count_);
    for (const Node node : sequences_.nodes) ++counts[node];
    return {counts.begin(), counts.end()};
  }

 private:
  Sequences sequences_;
  Node node_count_;
  Random random_;
};

}  // namespace n2v
