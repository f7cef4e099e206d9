#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/dense.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// Vectors in 8 bits a value, for work that is bound by reading them. Products with them are good to about
// 0.001 at length 1, and an exact search scores in full only the few rows that they cannot rule out.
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
    explicit Query(std::span<const float> vector);

   private:
    friend CoarseVectors;
    std::vector<std::int16_t> values_;  // Q
    float unit_;                        // v
    float margin_ = 0;                  // 128 |Q|₁
    float slack_;                       // v √d / 2, and the most that floats can round a cosine by.
  };

  // Rows of zeros.
  CoarseVectors(std::size_t count, std::size_t dimensions);

  // The vectors at length 1.
  CoarseVectors(const Vectors& vectors, std::span<const float> inverse_lengths, const Stage& stage);

  static double bytes_needed(std::size_t count, std::size_t dimensions);

  // The dimensions and some zeros, which make whole blocks. `set` and `add_to` take vectors of this size.
  [[nodiscard]] std::size_t padded_dimensions() const { return 2 * width_; }

  // Stores the direction of a vector, and uses the vector as working space.
  void set(Row row, std::span<float> vector);

  // sum += factor × row
  void add_to(std::span<float> sum, float factor, Row row) const;

  // Starts to fetch a row, so that the cache misses of several overlap.
  void prefetch(Row row) const;

  // Adds each row's product with the query to its place in `sums`.
  void add_products(std::span<const Row> rows, const Query& query, std::span<float> sums) const;

  // Copies to `kept` every row whose cosine with a query of length 1 is at least `floor`, and some that come
  // close. Returns the part of `kept` that it filled.
  [[nodiscard]] std::span<const Row> sift(std::span<const Row> rows, const Query& query, float floor,
                                          std::span<Row> kept) const;

 private:
  std::size_t width_;                // Words a row.
  std::vector<std::int16_t> words_;  // X
  std::vector<float> units_;         // u
};

}  // namespace n2v
