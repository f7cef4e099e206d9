#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/dense.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// The directions of some vectors in 8 bits a value. An exact search is bound by reading the vectors, so it
// reads these instead, and scores in full only the few rows that they cannot rule out.
//
// A row x of length 1 is kept as whole numbers X with |x − uX| ≤ 128 u in each coordinate, and a query q of
// length 1 as Q with |q − vQ| ≤ v / 2. By Hölder's inequality, in d dimensions,
//
//   x · q  ≤  u v (X · Q + 128 |Q|₁) + v √d / 2
//
// WebAssembly multiplies 16-bit words and not bytes, so two values of X share a word. The first is the word
// as it stands, and the second is its low byte, shifted up. Unpacking sixteen values then takes one
// instruction.
class CoarseVectors {
 public:
  class Query {
   public:
    // From a vector of length 1.
    explicit Query(std::span<const float> vector);

   private:
    friend CoarseVectors;
    std::vector<std::int16_t> values_;  // Q
    float length_;                      // 1 / v
    float margin_ = 0;                  // 128 |Q|₁
    float slack_;                       // v √d / 2, and the most that floats can round a cosine by.
  };

  CoarseVectors(const Vectors& vectors, std::span<const float> inverse_lengths, const Stage& stage);

  static double bytes_needed(const Vectors& vectors);

  // Copies to `kept` every row whose cosine with the query is at least `floor`, and some that come close.
  // Returns the part of `kept` that it filled.
  [[nodiscard]] std::span<const Row> sift(std::span<const Row> rows, const Query& query, float floor,
                                          std::span<Row> kept) const;

 private:
  void pack(Row row, std::span<float> direction);  // It is padded to whole blocks, and is spoilt.

  std::size_t width_;                // Words a row.
  std::vector<std::int16_t> words_;  // X
  std::vector<float> units_;         // u
};

}  // namespace n2v
