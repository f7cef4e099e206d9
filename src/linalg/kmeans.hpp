#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/dense.hpp"
#include "runtime/random.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// At most `count` of the rows below `total`, drawn at random and put in order.
std::vector<Row> sample_rows(std::size_t total, std::size_t count, Random random);

// Calls visit(position in `rows`, dot products with the panel's vectors) for each row, in parallel.
void scan_rows(const Vectors& points, std::span<const Row> rows, const Columns& panel, const Stage& stage,
               const Scanner::Visit& visit);

// Greedy k-means++: each centre is the best of several points drawn by squared distance. It gives fewer than
// `count` centres when the rows have fewer distinct vectors.
Vectors seed_centres(const Vectors& points, std::span<const Row> rows, std::size_t count, Random random,
                     const Stage& stage);

// A partition of some rows by Euclidean distance. Each centre is the mean of its cluster, and no cluster is
// empty. `points` and `rows` must outlive it.
class KMeans {
 public:
  // Gives each row to the nearest of `centres`.
  KMeans(const Vectors& points, std::span<const Row> rows, Vectors centres, const Stage& stage);

  // Lloyd's algorithm, until no row moves or `steps` are taken.
  void refine(std::size_t steps, const Stage& stage);

  // Joins the two clusters whose union adds least to the inertia (Ward's rule).
  void merge_closest();

  // The sum of squared distances to the centres.
  [[nodiscard]] double inertia() const;

  [[nodiscard]] std::size_t count() const { return sizes_.size(); }
  [[nodiscard]] const Vectors& centres() const { return centres_; }
  [[nodiscard]] const std::vector<std::uint32_t>& sizes() const { return sizes_; }
  // By position in `rows`.
  [[nodiscard]] const std::vector<std::uint32_t>& assignments() const { return assignments_; }

  // Calls visit(position in `rows`, dot products with the centres) for each row, in parallel.
  void scan(const Stage& stage, const Scanner::Visit& visit) const;

 private:
  bool step(const Stage& stage);
  void move(std::size_t position, std::uint32_t cluster);
  void update_centres();

  const Vectors& points_;
  std::span<const Row> rows_;
  Vectors centres_;
  std::vector<double> sums_;  // Of each cluster's points, so that a step costs only the rows that move.
  std::vector<std::uint32_t> sizes_;
  std::vector<std::uint32_t> assignments_;
  std::vector<float> squares_;  // Each row's squared length.
};

}  // namespace n2v
