#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/project/expansion.hpp"
#include "linalg/dense.hpp"
#include "runtime/execution.hpp"

namespace n2v {

// t-SNE's repulsion between all pairs of points in a plane, by a tree code. As in Barnes-Hut, a distant cell
// acts as one mass. As in the fast multipole method, it acts once on a whole cell of targets, through a
// series that is handed down to the smaller cells inside. Only nearby masses are summed point by point.
class Repulsion {
 public:
  Repulsion(std::size_t count, Execution& execution);

  // With q(i, j) = 1 / (1 + |y_i − y_j|²), sets force i to Σ_j q² (y_i − y_j) and returns Σ q over i ≠ j.
  double compute(const Vectors& layout, Vectors& forces);

 private:
  struct Point {
    float x, y;
    Row row;
  };

  // The least of x, −x, y and −y, so that one instruction takes in another point or box.
  using Box = simd::f32x4;

  // Cells are in depth-first order: a cell's first child follows it, and `next` skips its descendants.
  struct Cell {
    Box box;
    std::uint32_t begin, end, next;
    float x, y;  // The centre of mass.
    float squared_diagonal;

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
  };

  // One thread's stack of the cells that were too near to act on a larger cell of targets.
  struct alignas(64) Pending {
    std::vector<std::uint32_t> cells;
  };

  static Box bounds(std::span<const Point> points);
  static void read_points(std::span<Point> points, const Vectors& layout);
  void split(std::uint32_t begin, std::uint32_t end, bool in_region);
  void measure(std::uint32_t index);
  double follow(const Vectors& layout);
  void rebuild(const Vectors& layout);
  double repel_group(const Cell& group, Expansion<float> far, std::span<const std::uint32_t> sources,
                     Vectors& forces) const;
  double repel(std::uint32_t target, Expansion<float> far, std::vector<std::uint32_t>& pending,
               std::size_t first, Vectors& forces) const;

  Execution& execution_;
  double looseness_ = 0;       // When the tree was built.
  std::vector<Point> points_;  // Each cell's are together.
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> regions_;  // The cells that threads take one at a time.
  std::vector<std::uint32_t> trunk_;    // The cells above them, children before parents.
  std::vector<double> sums_;
  std::vector<Pending> pending_;
};

}  // namespace n2v
