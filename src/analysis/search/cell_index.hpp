#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analysis/search/packed.hpp"
#include "runtime/random.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// An inverted file: points divided into k-means cells, so that a search for the nearest by Euclidean distance
// need look only in the cells nearest to its query. It serves many queries at once, which share each pass
// over a cell. Results are the same on any threads.
class CellIndex {
 public:
  // Gives the query with a number.
  using Queries = std::function<Point(Row query)>;

  // Takes the results of asked[position], nearest first, on any thread. They are places in `order()`.
  using Found = std::function<void(std::size_t position, std::span<const Row> places,
                                   std::span<const float> squared_distances)>;

  // With `normalize`, points and queries are scaled to length 1, so the nearest has the highest cosine.
  CellIndex(const Vectors& vectors, std::span<const Row> rows, bool normalize, std::size_t cells,
            Random random, const Stage& stage);

  // As many cells as each has points, which balances finding the cells against reading them.
  static std::size_t usual_cells(std::size_t points);

  // The fewest candidates that give a list of this length some to choose from.
  static std::size_t fewest_candidates(std::size_t top) { return 4 * top; }

  // Of the index and its searches.
  static double bytes_needed(std::size_t points, std::size_t dimensions, std::size_t top, unsigned threads);

  // The rows, cell by cell.
  [[nodiscard]] const std::vector<Row>& order() const { return order_; }

  // Puts queries in the order of their nearest cells, in which they are quickest to search for.
  // Returns where each cell's queries begin, and where the last end.
  std::vector<Row> sort_by_cell(const Queries& queries, std::vector<Row>& asked, const Stage& stage) const;

  // Finds the `top` nearest of about `candidates` points for each query, never its own row. A list is short
  // only if the index has no more points.
  void search(const Queries& queries, std::span<const Row> asked, std::size_t top, std::size_t candidates,
              const Stage& stage, const Found& found) const;

  // How many candidates these queries need to find this share of their true `top` nearest, on average.
  [[nodiscard]] std::size_t candidates_for(const Queries& queries, std::span<const Row> sample,
                                           std::size_t top, double recall, const Stage& stage) const;

 private:
  class Searcher;

  std::size_t dimensions_;
  bool normalize_;
  Row cells_ = 0;
  PackedPoints centres_;
  std::vector<Row> order_;
  std::vector<Row> starts_;  // Where each cell begins in `order_`, and where the last ends.
  PackedPoints points_;      // In that order.
};

}  // namespace n2v
