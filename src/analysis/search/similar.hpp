#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "analysis/search/coarse.hpp"
#include "analysis/search/query.hpp"
#include "linalg/dense.hpp"
#include "runtime/execution.hpp"

namespace n2v {

struct SimilarityQueries {
  std::vector<Row> selves;  // Each query's own row, or `no_row` when it is the next vector in `values`.
  std::vector<float> values;
  std::vector<std::uint8_t> allowed;  // Whether each row may be a result. Empty when all may.
  std::size_t top = 10;
  double recall = 1;            // The share of the true results that will do, as a mean over the queries.
  std::vector<Seeds> seeded{};  // More queries, which come after those of `selves`, and are always exact.
};

// `top` places for each query, best first. Those that nothing fills hold `no_row`.
struct Rankings {
  std::vector<Row> rows;
  std::vector<float> scores;
};

// What the first exact search of some vectors makes, for later ones to use.
struct SearchCache {
  CoarseVectors coarse;
  std::vector<Row> trained;
};

// Search by cosine similarity. Zero vectors neither have results nor are results. With a recall below 1 it
// goes through a CellIndex, if there are enough queries to repay making one. The scores are exact either way.
Rankings most_similar(const Vectors& vectors, std::span<const float> inverse_lengths,
                      std::optional<SearchCache>& cache, const SimilarityQueries& queries,
                      Execution& execution);

}  // namespace n2v
