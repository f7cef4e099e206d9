#pragma once

#include <cstdint>

#include "runtime/random.hpp"

namespace n2v {

// The independent random streams that a method draws from one seed. The numbers mean nothing, but changing
// one changes every seeded result, and two uses must never share one.
enum class Stream : std::uint64_t {
  sequence_order = 1,        // Which walk, edge or sequence comes next.
  walk_steps = 2,            // Where each walk goes.
  initial_vectors = 3,       // The model's random start.
  batches = 4,               // Subsampling, and how sequences are dealt into chunks.
  rounds = 5,                // Windows, negatives and stochastic rounding.
  extra_starts = 6,          // The old nodes from which `extend` also walks.
  unreached_components = 7,  // The vectors of components that training missed.
  subspace = 8,              // The start of a randomised SVD.
};

inline Random random_stream(std::uint64_t seed, Stream stream) {
  return Random(seed).fork(static_cast<std::uint64_t>(stream));
}

}  // namespace n2v
