#include "train/merger.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "train/tuning.hpp"

namespace n2v {
namespace {

using namespace simd;

// Any odd constant with well-mixed bits, other than the one that deals rows into shares.
constexpr std::uint32_t hash_multiplier = 0x85ebca6bU;

void add_row(Lanes* total, const Lanes* row, std::uint32_t width) {
  for (std::uint32_t at = 0; at < width; ++at) total[at] = add_saturated(total[at], row[at]);
}

// values += (a × first + b × second) / 2^15, where `factors` holds a and b side by side. Returns the
// squared length of the result.
float add_combination(Lanes* values, const Lanes* first, const Lanes* second, std::int32_t factors,
                      std::uint32_t width) {
  const auto scaled = [&](i16x8 pairs) {
    return (i32x4)(dot_pairs(pairs, (i16x8)splat<i32x4>(factors)) + (1 << 14)) >> 15;
  };
  u32x4 squares{};
  for (std::uint32_t at = 0; at < width; ++at) {
    const Lanes step =
        narrow(scaled(zip_low(first[at], second[at])), scaled(zip_high(first[at], second[at])));
    const Lanes moved = values[at] = add_saturated(values[at], step);
    squares += dot_pairs(moved, moved);
  }
  return static_cast<float>(sum(squares)) * value_unit * value_unit;
}

[[gnu::noinline]] void shorten(Lanes* values, float squared_length, std::uint32_t width) {
  const auto factor = static_cast<std::int16_t>(INT16_MAX * tuning::longest_row / std::sqrt(squared_length));
  for (std::uint32_t at = 0; at < width; ++at) values[at] = multiply_q15(values[at], Lanes{} + factor);
}

}  // namespace

void Merger::merge(std::span<const Updates> round, std::uint32_t share, const Damping& settings,
                   Model& model) {
  const std::uint32_t width = model.width();
  link(round, share, width);
  // Changes are fetched a group at a time, so that their cache misses overlap. Each that repeats a row has
  // the row's earlier changes added to it, and each that is a row's total is applied, four at a time.
  constexpr std::size_t group_size = 12;
  std::array<const Sum*, group_size> repeats{};
  std::array<const Sum*, group_size + 3> totals{};
  std::size_t total_count = 0;
  for (std::size_t first = 1; first < sums_.size(); first += group_size) {
    std::size_t repeat_count = 0;
    for (const Sum& sum : std::span(sums_).subspan(first, std::min(group_size, sums_.size() - first))) {
      touch_row(sum.change, width);
      // It is written to both lists and kept by counting it, which needs no branch.
      totals[total_count] = repeats[repeat_count] = &sum;
      total_count += sum.last;
      repeat_count += sum.earlier != nullptr;
    }
    for (const Sum* sum : std::span(totals).first(total_count)) touch_row(model[sum->row], width);
    for (const Sum* sum : std::span(repeats).first(repeat_count)) add_row(sum->change, sum->earlier, width);
    for (; total_count >= 4; total_count -= 4) {
      apply(std::span(totals).subspan(total_count - 4, 4), settings, model);
    }
  }
  apply(std::span(totals).first(total_count), settings, model);
}

void Merger::link(std::span<const Updates> round, std::uint32_t share, std::uint32_t width) {
  std::size_t listed = 0;
  for (const Updates& updates : round) listed += updates.share(share).entries.size();
  slots_.resize(std::bit_ceil(4 * listed + 4));
  std::memset(slots_.data(), 0, slots_.size() * sizeof slots_[0]);
  const std::uint32_t mask = slots_.size() - 1;
  sums_.resize(listed + 1);
  // Whether a row is new cannot be predicted, so an empty slot leads to sums[0], which stands for no change.
  Sum* const sums = sums_.data();
  std::uint32_t count = 1;
  for (const Updates& updates : round) {
    const auto [entries, changes] = updates.share(share);
    for (std::uint32_t index = 0; index < entries.size(); ++index) {
      const auto [row, error] = entries[index];
      if (error == 0) continue;
      sums[0].row = row;
      std::uint32_t slot = Random::scale(row * hash_multiplier, mask);
      while (sums[slots_[slot]].row != row) slot = (slot + 1) & mask;
      Sum& earlier = sums[std::exchange(slots_[slot], count)];
      earlier.last = false;
      sums[count++] = {row, earlier.error + error, changes + index * width, earlier.change, true};
    }
  }
  sums_.resize(count);
}

// All of a round's changes to a row start from the same values, so for a frequent row their sum overshoots,
// where taken one by one each would have shrunk the next. The sum is therefore damped, to stay within a
// Newton step and within the regime's longest step:
//
//   damping(v) = 1 / sqrt(1 + (rate × error × v)² + (|change| / longest step)²)
//
// The loss's curvature along a unit vector e is Σ weight σ (1 − σ) (partner · e)², where a row's partners are
// the rows that it was scored against. Its `error` stands in for Σ weight σ (1 − σ): it is about twice as
// large, which allows for the partners moving too, and does not vanish when predictions are confidently
// wrong. v stands in for (partner · e)². Along the partners' mean that is far larger than across it, so the
// two parts of the change are damped separately.
//
// Each SIMD lane holds the scalars of one row.
void Merger::apply(std::span<const Sum* const> sums, const Damping& settings, Model& model) {
  // A change is in units of 2^-12 and a direction in units of 2^-15. Their products lose some bits, so that
  // the sums cannot wrap.
  constexpr int dropped_bits = 10;
  constexpr float square_unit = value_unit * value_unit * (1 << dropped_bits);
  constexpr float q15 = 0x1p15F;

  const auto& [rate, gain_bits, regime, moments] = settings;
  const std::uint32_t width = model.width();
  std::array<const Lanes*, 4> directions{};
  std::array<u32x4, 4> projections{};  // change · direction, in four parts
  std::array<u32x4, 4> squares{};      // change · change, likewise
  std::array<float, 4> errors{}, spreads{}, squared_means{}, steps_along_mean{};
  for (std::size_t lane = 0; lane < sums.size(); ++lane) {
    const auto [row, error, change, earlier, last] = *sums[lane];
    const bool input = Model::is_input(row);
    const RowMoments& partners = input ? moments.targets : moments.inputs;
    const Lanes* const direction = directions[lane] = partners.direction();
    u32x4 projection{};
    u32x4 square{};
    for (std::uint32_t at = 0; at < width; ++at) {
      projection += (u32x4)((i32x4)dot_pairs(change[at], direction[at]) >> dropped_bits);
      square += dot_pairs(change[at], change[at]) >> dropped_bits;
    }
    projections[lane] = projection;
    squares[lane] = square;
    errors[lane] = error;
    spreads[lane] = partners.spread();
    squared_means[lane] = partners.squared_length();
    steps_along_mean[lane] = input ? regime.input_step_along_mean : regime.target_step_along_mean;
  }

  const auto lanes = [](const std::array<float, 4>& values) { return std::bit_cast<f32x4>(values); };
  const auto totals = [](const std::array<u32x4, 4>& parts) {
    return __builtin_convertvector((i32x4)sum_each(parts[0], parts[1], parts[2], parts[3]), f32x4);
  };
  const float per_longest_step = static_cast<float>(1 << gain_bits) / regime.longest_step;
  const f32x4 squared_length = totals(squares) * (square_unit * per_longest_step * per_longest_step);
  const auto least_variance = splat<f32x4>(model.tied() ? tuning::least_tied_variance : 0);
  const auto damping = [&](f32x4 variance, f32x4 step) {
    const f32x4 newton_steps =
        rate * lanes(errors) * (step * (variance < least_variance ? least_variance : variance));
    return step / square_root(1.0F + newton_steps * newton_steps + squared_length);
  };
  const f32x4 across = damping(tuning::variance_per_spread * lanes(spreads), splat<f32x4>(1.0F));
  const f32x4 step = lanes(steps_along_mean);
  const f32x4 along = damping(lanes(spreads) + lanes(squared_means), step);

  // row += across × change + (along − across) × (change · direction) × direction
  const i16x8 both = narrow(nearest(across * q15),
                            nearest((along - across) * totals(projections) * ((1 << dropped_bits) / q15)));
  const auto factors =
      std::bit_cast<std::array<std::int32_t, 4>>(__builtin_shufflevector(both, both, 0, 4, 1, 5, 2, 6, 3, 7));
  for (std::size_t lane = 0; lane < sums.size(); ++lane) {
    Lanes* const values = model.row_to_update(sums[lane]->row);
    if (values == nullptr) continue;
    float squared = 0;
    for (unsigned gain = 1U << gain_bits; gain > 0; --gain) {
      squared = add_combination(values, sums[lane]->change, directions[lane], factors[lane], width);
    }
    if (squared > tuning::longest_row * tuning::longest_row) shorten(values, squared, width);
  }
}

}  // namespace n2v
