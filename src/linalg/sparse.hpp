#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/matrix.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// A sparse matrix in compressed rows, whose pattern is borrowed, plus a diagonal.
struct SparseMatrix {
  std::span<const std::uint32_t> offsets;  // Row r has the entries [offsets[r], offsets[r + 1]).
  std::span<const std::uint32_t> columns;
  std::vector<float> values;
  std::vector<float> diagonal{};  // Added to the entries. It may be empty.

  static double bytes_needed(std::size_t rows, std::size_t entries) { return 4.0 * rows + 4.0 * entries; }
};

// A multiple of a matrix, to add to a product.
struct Addend {
  const Matrix* matrix = nullptr;
  float factor = 0;
};

// out = sparse × dense + addend. `out` must not be `dense`.
void multiply(const SparseMatrix& sparse, const Matrix& dense, Addend addend, Matrix& out,
              const Stage& stage);

// vectors ← (c₀ + c₁ S + c₂ S² + …) vectors, by Horner's rule, up to a constant factor. The last
// coefficient must not be zero. `scratch` and `more_scratch` have the shape of `vectors`.
void apply_polynomial(const SparseMatrix& sparse, std::span<const double> coefficients, Matrix& vectors,
                      Matrix& scratch, Matrix& more_scratch, const Stage& stage);

}  // namespace n2v
