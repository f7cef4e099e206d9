#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/random.hpp"
#include "train/lanes.hpp"

// The trainer's arithmetic. All of it is on blocks of four rows.
namespace n2v {

// A number for each pair of a row of one block (the index) and a row of another (the lane).
using Square = std::array<simd::f32x4, 4>;

// Dot products, in multiples of 2^-24, laid out as a Square is.
using Scores = std::array<simd::i32x4, 4>;

inline simd::f32x4 row_sums(const Square& square) {
  return simd::sum_each(square[0], square[1], square[2], square[3]);
}

inline simd::f32x4 column_sums(const Square& square) {
  return (square[0] + square[1]) + (square[2] + square[3]);
}

// A list of rows, and a copy of them laid out for BlockMatrix::multiply.
class Panel {
 public:
  explicit Panel(std::uint32_t width) : width_(width) {}

  std::vector<const Lanes*> rows;  // A multiple of four.

  // Makes the copy. Call it once `rows` is complete.
  void pack();

  // Lists and packs `count` rows that lie end to end.
  void pack(const Lanes* first, std::size_t count);

  [[nodiscard]] std::uint32_t width() const { return width_; }
  [[nodiscard]] std::uint32_t blocks() const { return rows.size() / 4; }
  [[nodiscard]] const Lanes* packed(std::uint32_t block) const { return &packed_[block * 4 * width_]; }

 private:
  std::uint32_t width_;
  std::vector<Lanes> packed_;
};

// Sixteen coefficients, row by row, each a multiple of 2^-15 in [-1, 1).
struct Coefficients {
  Coefficients() = default;
  Coefficients(simd::i16x8 top, simd::i16x8 bottom) : top(top), bottom(bottom) {}
  // Rounds to the nearest, and clips what is out of range.
  explicit Coefficients(const Square& values);

  [[nodiscard]] Coefficients transposed() const;

  simd::i16x8 top;
  simd::i16x8 bottom;
};

// A sparse matrix of 4 × 4 coefficients.
class BlockMatrix {
 public:
  // Empties it, and gives it `blocks` block rows and room for `entries` entries.
  void reset(std::uint32_t blocks, std::size_t entries);

  // `column` is the packed block that these coefficients multiply.
  void add(std::uint32_t block, const Lanes* column, const Coefficients& coefficients) {
    *end_ = {coefficients, column, heads_[block]};
    heads_[block] = end_++;
  }

  // Writes each row of the product where `out` says. They are rounded at random and without bias, so
  // that updates smaller than one unit still count.
  void multiply(std::uint32_t width, Random& random, Lanes* const* out);

 private:
  struct Entry {
    Coefficients coefficients;
    const Lanes* column;
    const Entry* next;
  };

  // Half an entry: two packed rows, and a pair of coefficients for each row of the result.
  struct Term {
    simd::i32x4 factors;
    const Lanes* pair;
  };

  static void add_terms(std::span<const Term> terms, std::uint32_t width, std::uint64_t random_bits,
                        Lanes* const* out);

  std::vector<Term> terms_;
  std::vector<const Entry*> heads_;
  std::vector<Entry> entries_;
  Entry* end_ = nullptr;
};

// Sixteen logistic predictions: does an input row go with a target row? A positive weight counts the
// pair as an example that does, a negative weight as one that does not, and zero leaves it out.
struct Tile {
  Square weights;
  std::uint32_t input;   // A block of the input panel.
  std::uint32_t target;  // A block of the target panel.
};

// Totals over the predictions that each row of a block takes part in, one lane a row.
struct ErrorSums {
  simd::f32x4 error{};      // Σ |weight| |label − σ|
  simd::f32x4 negatives{};  // Σ |weight| over negative examples
};

// What a step gives for a panel: a change for each row, and sums of errors for each block.
struct Change {
  Lanes* const* rows;
  ErrorSums* error_sums;
};

// A control variate for negative examples, whose gradient Σ weight σ row is noisy mostly because of
// which rows were drawn. The kernel sums weight (σ − prediction) row instead, and adds the part that
// this leaves out at its expected value, Σ weight × prediction × mean row.
struct ControlVariate {
  float prediction = 0;               // The typical σ of a negative example. Zero turns it off.
  const Lanes* input_mean = nullptr;  // A packed block of four copies, for coefficients past 1.
  const Lanes* target_mean = nullptr;
};

struct Loss {
  double total = 0;
  double weight = 0;
};

// Takes one gradient step on Σ |weight| log(1 + exp(∓ input · target)) over a list of tiles.
class Kernel {
 public:
  // Both panels must be packed. Their rows are only read.
  // Returns the mean σ of the negative examples.
  float step(const Panel& inputs, const Panel& targets, std::span<const Tile> tiles, float rate,
             Random& random, const ControlVariate& control_variate, Change input_change,
             Change target_change);

  // The loss on a sample of the tiles.
  static Loss sample_loss(const Panel& inputs, const Panel& targets, std::span<const Tile> tiles);

 private:
  std::vector<Scores> scores_;
  BlockMatrix to_inputs_;
  BlockMatrix to_targets_;
};

}  // namespace n2v
