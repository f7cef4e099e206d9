#include "train/kernel.hpp"

#include <cmath>

namespace n2v {
namespace {

using namespace simd;

// Two input rows at a time, whose eight sums leave enough of x86's sixteen registers for the operands.
[[gnu::noinline]] void score_two(const Lanes* const* inputs, const Lanes* const* targets, std::uint32_t width,
                                 i32x4* out) {
  const Lanes *a = inputs[0], *b = inputs[1];
  const Lanes *t0 = targets[0], *t1 = targets[1], *t2 = targets[2], *t3 = targets[3];
  u32x4 a0{}, a1{}, a2{}, a3{}, b0{}, b1{}, b2{}, b3{};
#pragma clang loop unroll(disable)
  for (std::uint32_t at = 0; at < width; ++at) {
    const Lanes x = a[at];
    const Lanes y = b[at];
    const auto add = [&](u32x4& x_sum, u32x4& y_sum, Lanes target) {
      x_sum += dot_pairs(x, target);
      y_sum += dot_pairs(y, target);
    };
    add(a0, b0, t0[at]);
    add(a1, b1, t1[at]);
    add(a2, b2, t2[at]);
    add(a3, b3, t3[at]);
  }
  out[0] = (i32x4)sum_each(a0, a1, a2, a3);
  out[1] = (i32x4)sum_each(b0, b1, b2, b3);
}

Scores score(const Panel& inputs, const Panel& targets, const Tile& tile) {
  Scores scores{};
  for (std::uint32_t row = 0; row < 4; row += 2) {
    if (!any((i32x4)tile.weights[row] | (i32x4)tile.weights[row + 1])) continue;
    score_two(&inputs.rows[tile.input * 4 + row], &targets.rows[tile.target * 4], inputs.width(),
              &scores[row]);
  }
  return scores;
}

// 1 / (1 + exp(-x)), to within 0.008. The exponential is Schraudolph's: a float's bits are close to
// linear in its logarithm.
f32x4 sigmoid(i32x4 score) {
  constexpr int limit = 20 << 8;
  constexpr int log2_e = 47274;               // In units of 2^-15.
  constexpr int one = (127 << 23) - 366'000;  // The offset centres the error.
  i32x4 x = score >> 16;
  x = x > limit ? limit : x;
  x = x < -limit ? -limit : x;
  return 1.0F / (1.0F + (f32x4)(one - x * log2_e));
}

i32x4 round_to_q15(f32x4 values) { return nearest(values * 0x1p15F); }

}  // namespace

// For each Lanes of a block: rows 0 and 1 interleaved, then rows 2 and 3.
void Panel::pack() {
  if (packed_.size() < rows.size() * width_) packed_.resize(rows.size() * width_);
  const std::uint32_t width = width_;
  constexpr std::size_t group = 16;
  Lanes* out = packed_.data();
  for (std::size_t row = 0; row < rows.size(); row += 4) {
    if (row % group == 0) {
      for (const Lanes* next : std::span(rows).subspan(row, std::min(group, rows.size() - row))) {
        touch_row(next, width);
      }
    }
    const Lanes *a = rows[row], *b = rows[row + 1], *c = rows[row + 2], *d = rows[row + 3];
    for (std::uint32_t at = 0; at < width; ++at, out += 4) {
      const Lanes w = a[at], x = b[at], y = c[at], z = d[at];
      out[0] = zip_low(w, x);
      out[1] = zip_high(w, x);
      out[2] = zip_low(y, z);
      out[3] = zip_high(y, z);
    }
  }
}

void Panel::pack(const Lanes* first, std::size_t count) {
  rows.resize(count);
  for (std::size_t row = 0; row < count; ++row) rows[row] = first + row * width_;
  pack();
}

Coefficients::Coefficients(const Square& values)
    : top(narrow(round_to_q15(values[0]), round_to_q15(values[1]))),
      bottom(narrow(round_to_q15(values[2]), round_to_q15(values[3]))) {}

Coefficients Coefficients::transposed() const {
  const i16x8 even = zip_low(top, bottom);
  const i16x8 odd = zip_high(top, bottom);
  return {zip_low(even, odd), zip_high(even, odd)};
}

void BlockMatrix::reset(std::uint32_t blocks, std::size_t entries) {
  heads_.assign(blocks, nullptr);
  if (entries_.size() < entries) entries_.resize(entries);
  end_ = entries_.data();
}

void BlockMatrix::multiply(std::uint32_t width, Random& random, Lanes* const* out) {
  if (terms_.size() < 2 * entries_.size()) terms_.resize(2 * entries_.size());
  for (const Entry* head : heads_) {
    Term* end = terms_.data();
    for (const Entry* entry = head; entry != nullptr; entry = entry->next) {
      const auto top = (i32x4)entry->coefficients.top;
      const auto bottom = (i32x4)entry->coefficients.bottom;
      *end = {__builtin_shufflevector(top, bottom, 0, 2, 4, 6), entry->column};
      end += any(end->factors);
      *end = {__builtin_shufflevector(top, bottom, 1, 3, 5, 7), entry->column + 2};
      end += any(end->factors);
    }
    add_terms({terms_.data(), end}, width, random.next(), out);
    out += 4;
  }
}

// One term an iteration: V8 loads all of an iteration's operands first, and any more would push the
// eight sums out of their registers.
[[gnu::noinline]] void BlockMatrix::add_terms(std::span<const Term> terms, std::uint32_t width,
                                              std::uint64_t random_bits, Lanes* const* out) {
  // The sums start from noise below one unit of the result, and are then rounded down.
  const auto low = static_cast<std::uint32_t>(random_bits);
  const auto high = static_cast<std::uint32_t>(random_bits >> 32);
  const u32x4 noise = u32x4{low, low >> 16, high, high >> 16} & 0x7fff;
  for (std::uint32_t at = 0; at < width; ++at) {
    u32x4 sums[4][2] = {{noise, noise}, {noise, noise}, {noise, noise}, {noise, noise}};
#pragma clang loop unroll(disable)
    for (const Term& term : terms) {
      const Lanes* const pair = term.pair + 4 * at;
      for (int row = 0; row < 4; ++row) {
        const auto factors = (i16x8)splat<i32x4>(reinterpret_cast<const std::int32_t*>(&term.factors)[row]);
        sums[row][0] += dot_pairs(pair[0], factors);
        sums[row][1] += dot_pairs(pair[1], factors);
      }
    }
    for (int row = 0; row < 4; ++row) {
      out[row][at] = narrow((i32x4)sums[row][0] >> 15, (i32x4)sums[row][1] >> 15);
    }
  }
}

float Kernel::step(const Panel& inputs, const Panel& targets, std::span<const Tile> tiles, float rate,
                   Random& random, const ControlVariate& control_variate, Change input_change,
                   Change target_change) {
  to_inputs_.reset(inputs.blocks(), tiles.size() + inputs.blocks());
  to_targets_.reset(targets.blocks(), tiles.size() + targets.blocks());
  std::fill_n(input_change.error_sums, inputs.blocks(), ErrorSums{});
  std::fill_n(target_change.error_sums, targets.blocks(), ErrorSums{});
  const float control = control_variate.prediction;
  f32x4 negative_weight{};
  f32x4 negative_predicted{};
  // Scores come first, so that the loop below makes no calls and keeps its constants in registers.
  if (scores_.size() < tiles.size()) scores_.resize(tiles.size());
  std::ranges::transform(tiles, scores_.begin(),
                         [&](const Tile& tile) { return score(inputs, targets, tile); });
  const Scores* next_scores = scores_.data();
  for (const Tile& tile : tiles) {
    const Scores& scores = *next_scores++;
    Square steps;
    Square error;
    Square negatives;
    for (int row = 0; row < 4; ++row) {
      const f32x4 size = masked(tile.weights[row], splat<i32x4>(INT32_MAX));
      const f32x4 predicted = sigmoid(scores[row]);
      const f32x4 expected = size * predicted;
      negatives[row] = masked(size, tile.weights[row] < 0);
      const f32x4 gradient = size - negatives[row] - expected;
      steps[row] = (gradient + negatives[row] * control) * rate;
      error[row] = masked(gradient, splat<i32x4>(INT32_MAX));
      negative_predicted += negatives[row] * predicted;
    }
    input_change.error_sums[tile.input].error += row_sums(error);
    input_change.error_sums[tile.input].negatives += row_sums(negatives);
    target_change.error_sums[tile.target].error += column_sums(error);
    target_change.error_sums[tile.target].negatives += column_sums(negatives);
    negative_weight += column_sums(negatives);
    const Coefficients coefficients(steps);
    to_inputs_.add(tile.input, targets.packed(tile.target), coefficients);
    to_targets_.add(tile.target, inputs.packed(tile.input), coefficients.transposed());
  }

  const auto finish = [&](BlockMatrix& matrix, const Panel& panel, const Lanes* other_mean, Change change) {
    // The part that the control variate left out, in two halves so that each is within ±1.
    for (std::uint32_t block = 0; control > 0 && block < panel.blocks(); ++block) {
      const f32x4 half = change.error_sums[block].negatives * (-control * rate / 2);
      matrix.add(block, other_mean, Coefficients(Square{half, half}).transposed());
    }
    matrix.multiply(panel.width(), random, change.rows);
  };
  finish(to_inputs_, inputs, control_variate.target_mean, input_change);
  finish(to_targets_, targets, control_variate.input_mean, target_change);
  const f32x4 totals = row_sums({negative_predicted, negative_weight});
  return totals[1] > 0 ? totals[0] / totals[1] : 0;
}

Loss Kernel::sample_loss(const Panel& inputs, const Panel& targets, std::span<const Tile> tiles) {
  Loss loss;
  const std::size_t stride = tiles.size() / 16 | 1;
  for (std::size_t index = 0; index < tiles.size(); index += stride) {
    const Scores scores = score(inputs, targets, tiles[index]);
    for (int pair = 0; pair < 16; ++pair) {
      const float weight = tiles[index].weights[pair / 4][pair % 4];
      const std::int32_t product = scores[pair / 4][pair % 4];
      const double score = product * 0x1p-24;
      loss.total += std::abs(weight) * std::log1p(std::exp(weight > 0 ? -score : score));
      loss.weight += std::abs(weight);
    }
  }
  return loss;
}

}  // namespace n2v
