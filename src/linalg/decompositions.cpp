#include "linalg/decompositions.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>

namespace n2v {

using Eigen::MatrixXd;

std::vector<double> inverse_cholesky_factor(std::vector<double> gram, std::size_t size) {
  std::vector<double> inverse(gram.size());
  auto matrix = MatrixXd::Map(gram.data(), size, size);
  const double largest = matrix.diagonal().maxCoeff();
  if (!(largest > 0)) return inverse;
  // Each column is raised in proportion to its own length, so that short columns are not drowned. This is
  // the shifted Cholesky QR of Fukaya et al. (2020).
  Eigen::LLT<MatrixXd> cholesky;
  double shift = gram_precision;
  do {
    for (std::size_t k = 0; k < size; ++k)
      matrix(k, k) += shift * (matrix(k, k) + gram_precision * gram_precision * largest);
    shift *= 10;
  } while (cholesky.compute(matrix).info() != Eigen::Success);
  auto result = MatrixXd::Map(inverse.data(), size, size);
  result.setIdentity();
  cholesky.matrixU().solveInPlace(result);
  return inverse;
}

Eigenvectors symmetric_eigenvectors(std::span<const double> matrix, std::size_t size) {
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(MatrixXd::Map(matrix.data(), size, size));
  Eigenvectors result{std::vector<double>(size), std::vector<double>(size * size)};
  for (std::size_t k = 0; k < size; ++k) {
    result.values[k] = solver.eigenvalues()[size - 1 - k];
    std::copy_n(solver.eigenvectors().col(size - 1 - k).data(), size, &result.vectors[k * size]);
  }
  return result;
}

}  // namespace n2v
