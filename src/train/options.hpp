#pragma once

#include <cstdint>

namespace n2v {

enum class Architecture { skip_gram, cbow };
enum class Objective { negative_sampling, hierarchical_softmax };

// Each means what it means in word2vec, unless it says otherwise.
struct TrainingOptions {
  std::uint32_t dimensions = 128;
  std::uint32_t window = 10;
  std::uint32_t epochs = 0;  // 0: one, or more when the corpus is too small to converge in one.
  std::uint32_t negative = 5;
  double negative_exponent = 0.75;
  double subsample = 0.001;
  double learning_rate = 0.025;
  Architecture architecture = Architecture::skip_gram;
  Objective objective = Objective::negative_sampling;
  bool tied = false;          // A node's context vector is its vector. Negative sampling only.
  bool forward_only = false;  // Contexts follow their centre, and never precede it. Skip-gram only.
  std::uint64_t seed = 0;
};

}  // namespace n2v
