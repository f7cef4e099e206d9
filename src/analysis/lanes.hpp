#pragma once

#include <cstring>

namespace n2v {

// One SIMD register, for inner loops. Under Emscripten, Eigen's fixed-size arrays pass their scalar operands
// through the stack, which makes such loops several times slower.
using Four = float __attribute__((vector_size(16)));
using FourIntegers = int __attribute__((vector_size(16)));

inline Four load_four(const float* values) {
  Four four;
  std::memcpy(&four, values, sizeof four);
  return four;
}

inline void store_four(float* values, Four four) { std::memcpy(values, &four, sizeof four); }

inline float sum_of(Four four) { return (four[0] + four[1]) + (four[2] + four[3]); }

}  // namespace n2v
