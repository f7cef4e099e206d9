#include "linalg/sparse.hpp"

#include <algorithm>
#include <utility>

#include "runtime/simd.hpp"

namespace n2v {
namespace {

using namespace simd;

// A task is a run of rows with about this many entries, counting a few for each row itself.
constexpr std::size_t entries_per_task = 8192;
constexpr std::size_t entries_per_row = 2;

// Rows of the dense matrix are fetched this many at a time, so that their cache misses overlap.
constexpr std::uint32_t entries_per_group = 32;

// sums += Σ values[k] × rows[k], over `Lines` cache lines from `column` on, with the sums in registers.
template <std::size_t Lines>
void add_rows(const float* const* rows, const float* values, std::uint32_t count, std::size_t column,
              float* sums) {
  constexpr std::size_t vectors = Lines * Matrix::line_floats / 4;
  f32x4 totals[vectors];
  for (std::size_t at = 0; at < vectors; ++at) totals[at] = load(sums + column + 4 * at);
#pragma clang loop unroll(disable)
  for (std::uint32_t entry = 0; entry < count; ++entry) {
    const float* const row = rows[entry] + column;
    const f32x4 value = splat<f32x4>(values[entry]);
    for (std::size_t at = 0; at < vectors; ++at) totals[at] += value * load(row + 4 * at);
  }
  for (std::size_t at = 0; at < vectors; ++at) store(sums + column + 4 * at, totals[at]);
}

[[gnu::noinline]] void multiply_row(const SparseMatrix& sparse, const Matrix& dense, Addend addend,
                                    std::size_t row, float* out) {
  const std::size_t stride = dense.stride();
  const float* const own = dense[row];
  const float* const added = addend.matrix != nullptr ? (*addend.matrix)[row] : own;
  const float diagonal = sparse.diagonal.empty() ? 0 : sparse.diagonal[row];
  for (std::size_t at = 0; at < stride; at += 4)
    store(out + at, diagonal * load(own + at) + addend.factor * load(added + at));

  const float* rows[entries_per_group];
  const std::uint32_t end = sparse.offsets[row + 1];
  for (std::uint32_t first = sparse.offsets[row]; first < end; first += entries_per_group) {
    const std::uint32_t count = std::min(entries_per_group, end - first);
    for (std::uint32_t entry = 0; entry < count; ++entry) {
      const float* const source = rows[entry] = dense[sparse.columns[first + entry]];
      for (std::size_t at = 0; at < stride; at += Matrix::line_floats) touch(source + at);
    }
    const float* const values = &sparse.values[first];
    for (std::size_t at = 0; at < stride; at += Matrix::line_floats)
      add_rows<1>(rows, values, count, at, out);
  }
}

}  // namespace

void multiply(const SparseMatrix& sparse, const Matrix& dense, Addend addend, Matrix& out,
              const Stage& stage) {
  // A row belongs to the task in whose stretch of the work it starts.
  const auto work_before = [&](std::size_t row) { return sparse.offsets[row] + entries_per_row * row; };
  const auto first_row = [&](std::size_t work) {
    const auto starts_earlier = [&](const std::uint32_t& offset) {
      return work_before(&offset - sparse.offsets.data()) < work;
    };
    return std::ranges::partition_point(sparse.offsets, starts_earlier) - sparse.offsets.begin();
  };
  stage.for_ranges(work_before(out.rows()), entries_per_task,
                   [&](std::size_t begin, std::size_t end, unsigned) {
                     for (auto row = first_row(begin), last = first_row(end); row < last; ++row)
                       multiply_row(sparse, dense, addend, row, out[row]);
                   });
}

void apply_polynomial(const SparseMatrix& sparse, std::span<const double> coefficients, Matrix& vectors,
                      Matrix& scratch, Matrix& more_scratch, const Stage& stage) {
  const std::size_t degree = coefficients.size() - 1;
  for (std::size_t step = 0; step < degree; ++step) {
    const auto coefficient = static_cast<float>(coefficients[degree - 1 - step] / coefficients[degree]);
    multiply(sparse, step == 0 ? vectors : scratch, {&vectors, coefficient}, more_scratch,
             stage.part(step, degree));
    std::swap(scratch, more_scratch);
  }
  if (degree > 0) std::swap(vectors, scratch);
}

}  // namespace n2v
