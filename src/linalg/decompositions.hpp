// Eigen's decompositions of small symmetric matrices. They are slow to compile, so only one file includes
// them. A matrix lists its columns one after another.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace n2v {

// Below this share of its largest eigenvalue, a Gram matrix that was summed in floats holds only rounding.
constexpr double gram_precision = 1e-6;

// The inverse of the upper triangular R for which RᵀR is the Gram matrix, once its diagonal has been raised
// by just enough to make that possible. It is zero if the matrix is.
std::vector<double> inverse_cholesky_factor(std::vector<double> gram, std::size_t size);

struct Eigenvectors {
  std::vector<double> values;  // The largest first.
  std::vector<double> vectors;
};

Eigenvectors symmetric_eigenvectors(std::span<const double> matrix, std::size_t size);

}  // namespace n2v
