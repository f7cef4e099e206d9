// Linear maps between two sets of vectors. A map is a Vectors with a row for each coordinate of its output.
#pragma once

#include <span>
#include <vector>

#include "linalg/vectors.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// Each row of `inputs`, mapped.
Vectors mapped(const Vectors& inputs, const Vectors& map, const Stage& stage);

Vectors transposed(const Vectors& matrix);

// Subtracts the rows' mean from each, and returns it.
std::vector<float> centre(Vectors& vectors);

// BᵀA, for two matrices with the same number of rows. Row j has the products of B's column j with A's
// columns.
Vectors cross_product(const Vectors& a, const Vectors& b, const Stage& stage);

// Ridge regression: the map W that minimises Σ |W input − output|² + ridge × |W − prior × I|².
Vectors fit_map(const Vectors& inputs, const Vectors& outputs, float ridge, float prior, const Stage& stage);

// The orthogonal map that brings `from` closest to `to`, row by row (Schönemann, 1966). It may mirror.
Vectors fit_rotation(const Vectors& from, const Vectors& to, const Stage& stage);

}  // namespace n2v
