#pragma once

#include <span>

#include "linalg/dense.hpp"
#include "runtime/execution.hpp"

namespace n2v {

// Some rows of a set of vectors.
struct ChosenRows {
  const Vectors& vectors;
  std::span<const Row> rows;
};

struct Alignment {
  Vectors vectors;
  double similarity = 0;  // The mean cosine between the chosen rows and the reference's.
};

// Rotates all of `given`, so that the directions of its chosen rows match those of the reference's. With
// `match_length`, it also scales them, so that those rows have the same mean length.
Alignment align(const ChosenRows& given, const ChosenRows& reference, bool match_length,
                Execution& execution);

}  // namespace n2v
