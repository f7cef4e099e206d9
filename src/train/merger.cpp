#include "train/merger.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace n2v {
namespace {

using namespace simd;

// The mean of all rows is pinned down quickly, so steps along it are mostly noise and are taken at a
// lower pace. Leaving most of the mean to the context vectors also keeps it out of cosine similarities.
constexpr float input_pace_along_mean = 0.1F;
constexpr float target_pace_along_mean = 0.7F;

void touch_row(const Lanes* row, std::uint32_t width) {
  for (std::uint32_t at = 0; at < width; at += 4) touch(row + at);
}

void add_row(Lanes* total, const Lanes* row, std::uint32_t width) {
  for (std::uint32_t at = 0; at < width; ++at) total[at] = add_saturated(total[at], row[at]);
}

// values += (a × first + b × second) / 2^15, where `factors` holds a and b side by side.
void add_combination(Lanes* values, const Lanes* first, const Lanes* second, std::int32_t factors,
                     std::uint32_t width) {
  const auto scaled = [&](i16x8 pairs) {
    return (i32x4)(dot_pairs(pairs, (i16x8)splat<i32x4>(factors)) + (1 << 14)) >> 15;
  };
  for (std::uint32_t at = 0; at < width; ++at) {
    const Lanes step =
        narrow(scaled(zip_low(first[at], second[at])), scaled(zip_high(first[at], second[at])));
    values[at] = add_saturated(values[at], step);
  }
}

}  // namespace

void Merger::merge(std::span<const Updates> round, std::uint32_t share, float rate,
                   const TypicalRows& typical, Model& model) {
  const std::uint32_t width = model.width();
  link(round, share, width);
  // Rows are fetched a group at a time, so that their cache misses overlap, and applied four at a time.
  constexpr std::size_t group_size = 12;
  std::array<const Sum*, group_size> repeats{};
  std::array<const Sum*, group_size + 3> totals{};
  std::size_t total_count = 0;
  for (std::size_t first = 1; first < sums_.size(); first += group_size) {
    std::size_t repeat_count = 0;
    for (const Sum& sum : std::span(sums_).subspan(first, std::min(group_size, sums_.size() - first))) {
      touch_row(sum.change, width);
      totals[total_count] = repeats[repeat_count] = &sum;
      total_count += sum.last;
      repeat_count += sum.earlier != nullptr;
    }
    for (const Sum* sum : std::span(totals).first(total_count)) touch_row(model[sum->row], width);
    for (const Sum* sum : std::span(repeats).first(repeat_count)) add_row(sum->change, sum->earlier, width);
    for (; total_count >= 4; total_count -= 4) {
      apply(std::span(totals).subspan(total_count - 4, 4), rate, typical, model);
    }
  }
  apply(std::span(totals).first(total_count), rate, typical, model);
}

void Merger::link(std::span<const Updates> round, std::uint32_t share, std::uint32_t width) {
  std::size_t listed = 0;
  for (const Updates& updates : round) listed += updates.share(share).entries.size();
  slots_.assign(std::bit_ceil(4 * listed + 4), 0);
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
      std::uint32_t slot = Random::scale(row * 0x85ebca6bU, mask);
      while (sums[slots_[slot]].row != row) slot = (slot + 1) & mask;
      Sum& earlier = sums[std::exchange(slots_[slot], count)];
      earlier.last = false;
      sums[count++] = {row, earlier.error + error, changes + index * width, earlier.change, true};
    }
  }
  sums_.resize(count);
}

// A round's changes to a row all start from the same values, so for a frequent row their sum
// overshoots, where taken one by one each would have shrunk the next. The sum is therefore scaled to
// stay within a Newton step, and within a length of 1.
//
// The curvature along a direction e is Σ weight σ (1 − σ) (partner · e)², where partners are the rows on
// the other side. The row's total error stands in for the first factors: it is about twice their sum,
// which allows for the partners moving too, and does not vanish when predictions are confidently
// wrong. The partners' mean makes one direction far stiffer than the rest, so that is damped by itself.
void Merger::apply(std::span<const Sum* const> sums, float rate, const TypicalRows& typical, Model& model) {
  const std::uint32_t width = model.width();
  std::array<const Lanes*, 4> directions{};
  std::array<u32x4, 4> products{};
  std::array<u32x4, 4> squares{};
  std::array<float, 4> errors{}, spreads{}, means{}, paces{};
  for (std::size_t lane = 0; lane < sums.size(); ++lane) {
    const auto [row, error, change, earlier, last] = *sums[lane];
    const bool input = model.is_input(row);
    const TypicalRow& partners = input ? typical.targets : typical.inputs;
    const Lanes* const direction = directions[lane] = partners.direction();
    u32x4 product{};
    u32x4 square{};
    for (std::uint32_t at = 0; at < width; ++at) {
      product += dot_pairs(change[at], direction[at]);
      square += dot_pairs(change[at], change[at]) >> 10;
    }
    products[lane] = product;
    squares[lane] = square;
    errors[lane] = error;
    spreads[lane] = partners.spread();
    means[lane] = partners.squared_length();
    paces[lane] = input ? input_pace_along_mean : target_pace_along_mean;
  }

  const auto vector = [](const std::array<float, 4>& lanes) { return std::bit_cast<f32x4>(lanes); };
  const auto totals = [](const std::array<u32x4, 4>& parts) {
    return __builtin_convertvector((i32x4)sum_each(parts[0], parts[1], parts[2], parts[3]), f32x4);
  };
  const auto damping = [&, squared_length = totals(squares) * 0x1p-14F](f32x4 curvature) {
    const f32x4 pressure = rate * vector(errors) * curvature;
    return 1.0F / square_root(1.0F + pressure * pressure + squared_length);
  };
  const f32x4 across = damping(0.7F * vector(spreads));
  const f32x4 along = vector(paces) * damping(vector(paces) * (vector(spreads) + vector(means)));
  // row += across × change + (along − across) × (change · direction) × direction
  const i16x8 halves =
      narrow(nearest(across * 0x1p15F), nearest((along - across) * totals(products) * 0x1p-15F));
  const auto factors = std::bit_cast<std::array<std::int32_t, 4>>(
      __builtin_shufflevector(halves, halves, 0, 4, 1, 5, 2, 6, 3, 7));
  for (std::size_t lane = 0; lane < sums.size(); ++lane) {
    Lanes* const values = model.row_to_update(sums[lane]->row);
    if (values != nullptr)
      add_combination(values, sums[lane]->change, directions[lane], factors[lane], width);
  }
}

}  // namespace n2v
