#pragma once

#include <Eigen/Core>
#include <span>

#if defined(__EMSCRIPTEN__) && !defined(EIGEN_VECTORIZE_SSE2)
#error "Eigen is not vectorised: compile with -msimd128 -msse4.2."
#endif

namespace n2v {

inline auto as_array(std::span<const float> values) {
  return Eigen::ArrayXf::Map(values.data(), static_cast<Eigen::Index>(values.size()));
}

inline auto as_writable_array(std::span<float> values) {
  return Eigen::ArrayXf::Map(values.data(), static_cast<Eigen::Index>(values.size()));
}

}  // namespace n2v
