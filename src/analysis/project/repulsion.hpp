#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/dense.hpp"
#include "runtime/execution.hpp"

namespace n2v {

// t-SNE's repulsion between all pairs of points in a plane, by the Barnes-Hut approximation. A group of
// nearby points shares one walk of the tree, whose findings each of them then sums with SIMD.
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

  struct Box {
    float left, right, bottom, top;
  };

  // Cells are in depth-first order: a cell's first child follows it, and `next` skips its descendants.
  struct Cell {
    std::uint32_t begin, end, next;
    float x, y;  // The centre of mass.
    float squared_diagonal;
    Box box;
  };

  class Sources;

  static Box bounds(std::span<const Point> points);
  void split(std::uint32_t begin, std::uint32_t end, bool in_group);
  void measure();
  double repel(const Cell& group, Vectors& forces) const;

  Execution& execution_;
  std::size_t calls_ = 0;
  std::vector<Point> points_;  // Each cell's are together.
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> groups_;
  std::vector<double> sums_;
};

}  // namespace n2v
