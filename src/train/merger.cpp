#include "train/merger.hpp"

#include <algorithm>
#include <bit>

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

void Merger::merge(std::span<Updates> round, std::uint32_t share, std::uint32_t shares, float rate,
                   const TypicalRows& typical, Model& model) {
  const std::uint32_t width = model.width();
  gather(round, share, shares, model);
  // Rows are fetched a group at a time, so that their cache misses overlap.
  constexpr std::size_t group_size = 16;
  const auto group_at = [&](const std::vector<Sum>& all, std::size_t first) {
    return std::span(all).subspan(first, std::min(group_size, all.size() - first));
  };

  for (std::size_t first = 0; first < repeats_.size(); first += group_size) {
    for (const Sum& repeat : group_at(repeats_, first)) {
      touch_row(repeat.change, width);
      touch_row(sums_[repeat.row].change, width);
    }
    for (const auto [index, error, change] : group_at(repeats_, first)) {
      sums_[index].error += error;
      Lanes* const total = sums_[index].change;
      for (std::uint32_t at = 0; at < width; ++at) total[at] = add_saturated(total[at], change[at]);
    }
  }

  for (std::size_t first = 0; first < sums_.size(); first += group_size) {
    const auto group = group_at(sums_, first);
    for (const Sum& sum : group) {
      touch_row(model[sum.row], width);
      touch_row(sum.change, width);
    }
    for (std::size_t at = 0; at < group.size(); at += 4) {
      apply(group.subspan(at, std::min<std::size_t>(4, group.size() - at)), rate, typical, model);
    }
  }
}

void Merger::gather(std::span<Updates> round, std::uint32_t share, std::uint32_t shares, const Model& model) {
  std::size_t listed = 0;
  for (const Updates& updates : round) listed += updates.rows.size();
  slots_.assign(std::bit_ceil(2 * listed), 0);
  const std::uint32_t mask = slots_.size() - 1;
  sums_.resize(listed);
  repeats_.resize(listed);
  std::uint32_t sum_count = 0;
  std::uint32_t repeat_count = 0;

  // Which way each row goes cannot be predicted, so both loops write first and count after.
  for (Updates& updates : round) {
    const auto error = [&](std::uint32_t index) { return updates.loads[index / 4].error[index % 4]; };
    mine_.resize(updates.rows.size());
    std::uint32_t count = 0;
    for (std::uint32_t index = 0; index < updates.rows.size(); ++index) {
      mine_[count] = index;
      const std::uint32_t owner = Random::scale(model.node_of(updates.rows[index]) * 0x9e3779b1U, shares);
      count += int{owner == share} & int{error(index) > 0};
    }
    for (const std::uint32_t index : std::span(mine_).first(count)) {
      const Model::Row row = updates.rows[index];
      Lanes* const change = &updates.changes[index * model.width()];
      std::uint32_t slot = Random::scale(row * 0x85ebca6bU, mask);
      sums_[sum_count] = {row, error(index), change};
      const auto holder = [&] { return slots_[slot] == 0 ? sum_count : slots_[slot] - 1; };
      while (sums_[holder()].row != row) slot = (slot + 1) & mask;
      const std::uint32_t first = holder();
      slots_[slot] = first + 1;
      repeats_[repeat_count] = {first, error(index), change};
      repeat_count += first != sum_count;
      sum_count += first == sum_count;
    }
  }
  sums_.resize(sum_count);
  repeats_.resize(repeat_count);
}

// A round's changes to a row all start from the same values, so for a frequent row their sum
// overshoots, where taken one by one each would have shrunk the next. The sum is therefore scaled to
// stay within a Newton step, and within a length of 1.
//
// The curvature along a direction e is Σ weight σ (1 − σ) (partner · e)², where partners are the rows on
// the other side. The row's total error stands in for the first factors: it is about twice their sum,
// which allows for the partners moving too, and does not vanish when predictions are confidently
// wrong. The partners' mean makes one direction far stiffer than the rest, so that is damped by itself.
void Merger::apply(std::span<const Sum> sums, float rate, const TypicalRows& typical, Model& model) {
  const std::uint32_t width = model.width();
  std::array<const Lanes*, 4> directions{};
  std::array<u32x4, 4> products{};
  std::array<u32x4, 4> squares{};
  std::array<float, 4> errors{}, spreads{}, means{}, paces{};
  for (std::size_t lane = 0; lane < sums.size(); ++lane) {
    const auto [row, error, change] = sums[lane];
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
    Lanes* const values = model.row_to_update(sums[lane].row);
    if (values != nullptr) add_combination(values, sums[lane].change, directions[lane], factors[lane], width);
  }
}

}  // namespace n2v
