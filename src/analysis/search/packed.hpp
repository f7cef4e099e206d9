#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/shortlist.hpp"

namespace n2v {

// A vector to pack, and the row that it stands for, if any.
struct Point {
  std::span<const float> vector;
  Row row = no_row;
};

// Points in 16-bit fixed point, which WebAssembly multiplies twice as fast as floats. Each has its own unit,
// so it is within about 1e-4 of its length of where it was, however long the others are.
class PackedPoints {
 public:
  PackedPoints(std::size_t count, std::size_t dimensions);

  static double bytes_needed(std::size_t count, std::size_t dimensions);

  // Puts a point at a place, scaled to length 1 if `normalize`.
  void set(std::size_t place, const Point& point, bool normalize);

  // Offers the places [begin, end) to lists[slot], for each of the `slots` of `queries`, but for a query's
  // own row. A point y scores x·y − |y|² / 2 for the query x, so the nearest scores highest.
  void scan(Row begin, Row end, const PackedPoints& queries, std::span<const Row> slots,
            std::span<Shortlist> lists) const;

  // From the query at a place to a point with this score.
  [[nodiscard]] float squared_distance(Row place, float score) const {
    return std::max(0.0F, 2 * (half_squares_[place] - score));
  }

 private:
  std::size_t width_;
  // A scan reads whole tiles, so these end in a spare one.
  std::vector<std::int16_t> values_;
  std::vector<float> units_, half_squares_;
  std::vector<Row> rows_;
};

}  // namespace n2v
