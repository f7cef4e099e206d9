#pragma once

#include <cstdint>
#include <optional>

namespace n2v {

enum class Architecture { skip_gram, cbow };
enum class ObjectiveKind { negative_sampling, hierarchical_softmax };

// Each means what it means in word2vec, unless it says otherwise. The defaults are the package's, in
// bindings/ts/train/options.ts.
struct TrainingOptions {
  std::uint32_t dimensions{};
  std::uint32_t window{};
  std::optional<std::uint32_t> epochs{};  // If unset, one, or more when the corpus is too small for that.
  std::uint32_t negative{};
  double negative_exponent{};
  double subsample{};
  double learning_rate{};
  Architecture architecture{};
  ObjectiveKind objective{};
  bool tied{};          // A node's context vector is its vector. Negative sampling only.
  bool forward_only{};  // Contexts follow their centre, and never precede it. Skip-gram only.
  // The model starts from vectors that already have the graph's structure, and so needs fewer rounds.
  bool warm_start{};
  std::uint64_t seed{};
};

}  // namespace n2v
