#pragma once

#include <bit>
#include <cstdint>

#include "runtime/random.hpp"

namespace n2v {

// A shuffle of [0, size) that takes no memory: a Feistel network on the next even power of two,
// applied until the result is in range.
class Permutation {
 public:
  Permutation(std::uint32_t size, Random random)
      : size_(size), half_((static_cast<unsigned>(std::bit_width(size)) + 1) / 2), key_(random.next()) {}

  std::uint32_t operator[](std::uint32_t index) const {
    const std::uint32_t mask = (1U << half_) - 1;
    do {
      for (std::uint64_t round = 0; round < 4; ++round) {
        const std::uint32_t right = index & mask;
        const auto noise = static_cast<std::uint32_t>(Random::mix(key_ + (round << 32) + right));
        index = (right << half_) | (((index >> half_) ^ noise) & mask);
      }
    } while (index >= size_);
    return index;
  }

 private:
  std::uint32_t size_;
  unsigned half_;
  std::uint64_t key_;
};

}  // namespace n2v
