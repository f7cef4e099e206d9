// Turns nodes' attributes, of any type and scale, into short dense vectors.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "linalg/vectors.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// A sparse matrix with a row for each node. Each column of the user's table adds about 1 to a row's square.
class FeatureTable {
 public:
  explicit FeatureTable(Node nodes) : described_(nodes) {}

  // A value for each node. One that is not finite is missing, and counts as the median. Whole numbers that
  // recur could be amounts or codes, so they count as both.
  void add_numbers(std::span<const double> values);

  // Node v has codes[offsets[v]] up to codes[offsets[v + 1]], with `values` unless that is empty. Without
  // offsets, it has codes[v]. A code of `count` or more is missing.
  void add_tags(std::span<const std::uint32_t> offsets, std::span<const std::uint32_t> codes,
                std::span<const double> values, std::uint32_t count);

  // Node v has rows[v] of `vectors`, if there is such a row. Only its direction counts.
  void add_vectors(const Vectors& vectors, std::span<const std::uint32_t> rows);

  // A column that tells no nodes apart adds none.
  [[nodiscard]] std::size_t entries() const { return entries_.size(); }

  // The rows on their leading principal axes, centred. A node without any value gets zeros.
  [[nodiscard]] Vectors reduced(std::uint64_t seed, const Stage& stage) const;

 private:
  struct Entry {
    std::uint32_t row;
    std::uint32_t column;
    float value;
  };

  void reserve(double more);
  // `sorted` has those of `values` that are finite.
  void add_if_codes(std::span<const double> values, std::vector<double> sorted);

  std::vector<Entry> entries_;
  std::uint32_t columns_ = 0;
  std::vector<std::uint8_t> described_;  // By node: whether it has any value.
};

}  // namespace n2v
