#pragma once

#include <cmath>

#include "linalg/dense.hpp"
#include "runtime/random.hpp"

namespace n2v::test {

// Point i is centre i % groups, which is uniform in a cube of side 2, plus noise of up to `noise` a
// coordinate.
inline Vectors blobs(std::size_t count, std::size_t dimensions, std::size_t groups, double noise) {
  Vectors points{dimensions, {}};
  Random random(7);
  for (std::size_t point = 0; point < count; ++point) {
    Random centre(100 + point % groups);
    for (std::size_t k = 0; k < dimensions; ++k) {
      points.values.push_back(
          static_cast<float>(2 * centre.uniform() - 1 + noise * (2 * random.uniform() - 1)));
    }
  }
  return points;
}

inline double squared_distance(const Vectors& points, std::size_t a, std::size_t b) {
  double sum = 0;
  for (std::size_t k = 0; k < points.dimensions; ++k) sum += std::pow(points.row(a)[k] - points.row(b)[k], 2);
  return sum;
}

}  // namespace n2v::test
