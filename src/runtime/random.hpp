#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace n2v {

// SplitMix64. Give each unit of work a stream of its own with `fork`, so that results do not depend
// on the thread that runs it. The standard distributions are avoided: they differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(mix(seed + gamma)) {}

  // An independent stream, fixed by this one's state and `key`.
  [[nodiscard]] Random fork(std::uint64_t key) const { return Random(state_ ^ mix(key * gamma + 1)); }

  std::uint64_t next() { return mix(state_ += gamma); }

  // Uniform on [0, bound).
  std::uint32_t below(std::uint32_t bound) { return scale(static_cast<std::uint32_t>(next()), bound); }

  // Uniform on [0, 1).
  double uniform() { return static_cast<double>(static_cast<std::int64_t>(next() >> 11)) * 0x1p-53; }

  template <class Range>
  void shuffle(Range& items) {
    for (std::size_t size = items.size(); size > 1; --size) std::swap(items[size - 1], items[below(size)]);
  }

  // Maps 32 random bits onto [0, bound).
  static std::uint32_t scale(std::uint32_t bits, std::uint32_t bound) {
    return static_cast<std::uint32_t>((std::uint64_t{bits} * bound) >> 32);
  }

  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

 private:
  static constexpr std::uint64_t gamma = 0x9e3779b97f4a7c15;
  std::uint64_t state_;
};

}  // namespace n2v
