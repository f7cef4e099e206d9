#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

// 128-bit vectors. Arithmetic, comparisons and shuffles come from the compiler's vector extension.
// The few operations it lacks are single WebAssembly instructions, and plain loops in native builds.
// Inner loops use these and not Eigen's fixed-size arrays, which under Emscripten pass their scalar
// operands through the stack.
namespace n2v::simd {

using i16x8 = std::int16_t __attribute__((vector_size(16)));
using u16x8 = std::uint16_t __attribute__((vector_size(16)));
using i32x4 = std::int32_t __attribute__((vector_size(16)));
using u32x4 = std::uint32_t __attribute__((vector_size(16)));
using f32x4 = float __attribute__((vector_size(16)));

// Four values from any address.
template <class Vector = f32x4, class Lane>
Vector load(const Lane* values) {
  Vector lanes;
  std::memcpy(&lanes, values, sizeof lanes);
  return lanes;
}

// Two values from each address.
inline f32x4 load_pairs(const float* low, const float* high) {
  using u64x2 = std::uint64_t __attribute__((vector_size(16)));
  return (f32x4)u64x2{load<std::uint64_t>(low), load<std::uint64_t>(high)};
}

inline void store(float* values, f32x4 lanes) { std::memcpy(values, &lanes, sizeof lanes); }

template <class Vector, class Lane>
Vector splat(Lane value) {
  return Vector{value, value, value, value};
}

// A vector's lanes where `mask`, the result of a comparison, is set, and zero elsewhere.
inline f32x4 masked(f32x4 values, i32x4 mask) { return (f32x4)((i32x4)values & mask); }

inline f32x4 min(f32x4 a, f32x4 b) { return b < a ? b : a; }
inline f32x4 max(f32x4 a, f32x4 b) { return a < b ? b : a; }

inline i16x8 clamp(i16x8 values, i16x8 low, i16x8 high) {
  values = values < low ? low : values;
  return high < values ? high : values;
}

template <class Vector>
auto sum(Vector lanes) {
  return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

// The sums of the lanes of four vectors.
template <class Vector>
Vector sum_each(Vector a, Vector b, Vector c, Vector d) {
  const Vector ab = __builtin_shufflevector(a, b, 0, 4, 1, 5) + __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const Vector cd = __builtin_shufflevector(c, d, 0, 4, 1, 5) + __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return __builtin_shufflevector(ab, cd, 0, 1, 4, 5) + __builtin_shufflevector(ab, cd, 2, 3, 6, 7);
}

// Rounds values below 2^22 to the nearest integer, which adding 1.5 × 2^23 leaves in a float's low bits.
// WebAssembly's own conversion costs several instructions on x86.
inline i32x4 nearest(f32x4 values) {
  const f32x4 magic = splat<f32x4>(0x1.8p23F);
  return (i32x4)((u32x4)(values + magic) - (u32x4)magic);
}

inline i16x8 zip_low(i16x8 a, i16x8 b) { return __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11); }
inline i16x8 zip_high(i16x8 a, i16x8 b) { return __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15); }

inline i32x4 widen_low(i16x8 a) {
  return __builtin_convertvector(__builtin_shufflevector(a, a, 0, 1, 2, 3), i32x4);
}
inline i32x4 widen_high(i16x8 a) {
  return __builtin_convertvector(__builtin_shufflevector(a, a, 4, 5, 6, 7), i32x4);
}

#ifdef __wasm_simd128__

inline u32x4 dot_pairs(i16x8 a, i16x8 b) { return (u32x4)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b); }
inline i16x8 narrow(i32x4 low, i32x4 high) { return (i16x8)wasm_i16x8_narrow_i32x4(low, high); }
inline i16x8 add_saturated(i16x8 a, i16x8 b) { return (i16x8)wasm_i16x8_add_sat((v128_t)a, (v128_t)b); }
inline i16x8 multiply_q15(i16x8 a, i16x8 b) { return (i16x8)wasm_i16x8_q15mulr_sat((v128_t)a, (v128_t)b); }
inline f32x4 square_root(f32x4 values) { return (f32x4)wasm_f32x4_sqrt((v128_t)values); }
inline bool any(i32x4 mask) { return wasm_v128_any_true(mask); }

#else

inline std::int16_t saturated(std::int32_t value) { return std::clamp(value, INT16_MIN, INT16_MAX); }

// a[2k] b[2k] + a[2k + 1] b[2k + 1], modulo 2^32.
inline u32x4 dot_pairs(i16x8 a, i16x8 b) {
  u32x4 sums{};
  for (int lane = 0; lane < 8; ++lane) sums[lane / 2] += a[lane] * b[lane];
  return sums;
}

inline i16x8 narrow(i32x4 low, i32x4 high) {
  i16x8 lanes{};
  for (int lane = 0; lane < 8; ++lane) lanes[lane] = saturated(lane < 4 ? low[lane] : high[lane - 4]);
  return lanes;
}

inline i16x8 add_saturated(i16x8 a, i16x8 b) {
  for (int lane = 0; lane < 8; ++lane) a[lane] = saturated(a[lane] + b[lane]);
  return a;
}

// a b / 2^15, rounded.
inline i16x8 multiply_q15(i16x8 a, i16x8 b) {
  for (int lane = 0; lane < 8; ++lane) a[lane] = saturated((a[lane] * b[lane] + (1 << 14)) >> 15);
  return a;
}

inline f32x4 square_root(f32x4 values) {
  for (int lane = 0; lane < 4; ++lane) values[lane] = std::sqrt(values[lane]);
  return values;
}

inline bool any(i32x4 mask) { return (mask[0] | mask[1] | mask[2] | mask[3]) != 0; }

#endif

// WebAssembly has no prefetch. A run of loads whose values nothing waits for does the same job.
template <class T>
void touch(const T* address) {
  (void)*reinterpret_cast<const volatile char*>(address);
}

}  // namespace n2v::simd
