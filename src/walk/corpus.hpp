#pragma once

#include <cstdint>

#include "runtime/execution.hpp"
#include "walk/sequences.hpp"

namespace n2v {

// A source of sequences to train on, which it makes on demand. Sequences are numbered through all
// epochs, and come in an order in which neighbours are unrelated.
class Corpus {
 public:
  virtual ~Corpus() = default;

  [[nodiscard]] virtual Node node_count() const = 0;

  // The number of sequences in an epoch.
  [[nodiscard]] virtual std::uint64_t size() const = 0;

  // Whether an epoch has more sequences than the caller's options ask for.
  [[nodiscard]] virtual bool enlarged() const { return false; }

  // The mean length of a sequence, or a bound on it.
  [[nodiscard]] virtual double typical_length() const = 0;

  // Appends `count` sequences, from number `first`. The same numbers give the same sequences, and
  // several threads may call it at once.
  virtual void generate(std::uint64_t first, std::uint32_t count, Sequences& out) const = 0;

  // How often each node occurs in an epoch: exactly, or as estimated from a sample.
  [[nodiscard]] virtual std::vector<float> occurrences(Execution& execution) const = 0;
};

}  // namespace n2v
