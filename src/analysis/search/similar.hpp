#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/dense.hpp"
#include "runtime/execution.hpp"

namespace n2v {

struct SimilarityQueries {
  std::vector<Row> selves;  // Each query's own row, or `no_row` when it is the next vector in `values`.
  std::vector<float> values;
  std::vector<std::uint8_t> allowed;  // Whether each row may be a result. Empty when all may.
  std::size_t top = 10;
};

// `top` places for each query, best first. Those that nothing fills hold `no_row`.
struct Rankings {
  std::vector<Row> rows;
  std::vector<float> scores;
};

// Exact search by cosine similarity. Zero vectors neither have results nor are results.
Rankings most_similar(const Vectors& vectors, std::span<const float> inverse_lengths,
                      const SimilarityQueries& queries, Execution& execution);

}  // namespace n2v
