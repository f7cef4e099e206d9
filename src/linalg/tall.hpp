// Products and decompositions of matrices with many rows and few columns. The threads make the products,
// and Eigen decomposes the small square matrices that result.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "linalg/matrix.hpp"
#include "runtime/random.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// Gives a row's values. It may compute them into `space`, which holds one row.
using RowSource = std::function<const float*(std::size_t row, std::span<float> space)>;

// XᵀX, row by row, for the matrix X that `source` gives. It is the same on any number of threads.
std::vector<double> gram_matrix(std::size_t rows, std::size_t columns, const RowSource& source,
                                const Stage& stage);

// What the functions here allocate, besides their arguments and results.
double tall_algebra_bytes(std::size_t columns, unsigned threads);

// Replaces the columns by an orthonormal basis of their span, by Cholesky QR. Directions that are lost in
// rounding, or that the matrix lacks, come out shorter than 1.
void orthonormalize(Matrix& matrix, const Stage& stage);

// Turns U Σ Vᵀ into U Σ^exponent, up to a constant factor, with the largest singular values first.
// At an exponent of 1 that only rotates it, and at 0 it whitens it.
void rescale_singular_values(Matrix& matrix, double exponent, const Stage& stage);

// Calls visit(index, row) for each row, in parallel.
void for_each_row(Matrix& matrix, Execution& execution,
                  const std::function<void(std::size_t, std::span<float>)>& visit);

// Scales each row to this length. A row of zeros stays so.
void normalize_rows(Matrix& matrix, float length, Execution& execution);

// The range finder of the randomised SVD (Halko, Martinsson and Tropp, 2011). It fills `basis` with random
// signs, and calls `multiply`, which multiplies `basis` by a symmetric matrix, again and again. That
// converges to the eigenvectors whose eigenvalues are largest in size.
//
// The basis is made orthonormal after each number of products in `products`. The first number must be small,
// or the leading eigenvector would swamp all columns. Once it is out of the others, they can take more.
void find_dominant_subspace(Matrix& basis, std::span<const unsigned> products,
                            const std::function<void(const Stage&)>& multiply, Random random,
                            const Stage& stage);

}  // namespace n2v
