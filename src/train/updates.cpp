#include "train/updates.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace n2v {
namespace {

// A round's changes to a row all start from the same values, so for a frequent row their sum
// overshoots, where taken one by one each would have shrunk the next. The sum is therefore scaled to
// stay within a Newton step. `pressure` is the rate times the curvature of the loss.
float damping(float pressure) { return 1 / std::sqrt(1 + pressure * pressure); }

// The curvature along a direction e is Σ weight σ (1 − σ) (partner · e)². The row's total error stands
// in for the first factors: it is about twice their sum, and does not vanish when predictions are
// confidently wrong. The partners' mean makes one direction far stiffer than the rest, so it is damped
// by itself, and at a lower pace, as it mostly carries noise.
void apply(Model::Row row, const Lanes* change, float error, float rate, const TypicalRow& partners,
           Model& model) {
  constexpr float pace_along = 0.4F;
  const float across = rate * error / 8 * partners.variance();
  const float along = across + rate * error * partners.squared_length();
  model.update(row, change, partners.direction(), pace_along * damping(pace_along * along), damping(across));
}

}  // namespace

void Updates::allocate(std::uint32_t width) {
  loads.resize(rows.size() / 4);
  if (changes.size() < rows.size() * width) changes.resize(rows.size() * width);
}

void Updates::sample(std::size_t begin, std::size_t end, Random& random, std::vector<Model::Row>& out) const {
  simd::f32x4 sums{};
  for (std::size_t block = begin / 4; block < end / 4; ++block) sums += loads[block].negatives;
  const double spacing = simd::sum(sums) / 16;
  double until_next = random.uniform() * spacing;
  out.clear();
  for (std::size_t index = begin; index < end; ++index) {
    until_next -= loads[index / 4].negatives[index % 4];
    for (; until_next < 0; until_next += spacing) out.push_back(rows[index]);
  }
}

void Merger::merge(std::span<Updates> round, std::uint32_t share, std::uint32_t shares, float rate,
                   const Sides<TypicalRow>& typical, Model& model) {
  const std::uint32_t width = model.width();
  std::size_t listed = 0;
  for (const Updates& updates : round) listed += updates.rows.size();
  slots_.assign(std::bit_ceil(listed + 1), 0);
  const std::uint32_t mask = slots_.size() - 1;
  sums_.clear();
  const auto owns = [&](Model::Row row) {
    return Random::scale(model.node_of(row) * 0x9e3779b1U, shares) == share;
  };

  for (Updates& updates : round) {
    const auto error = [&](std::uint32_t index) { return updates.loads[index / 4].error[index % 4]; };
    mine_.resize(updates.rows.size());
    std::uint32_t count = 0;
    for (std::uint32_t index = 0; index < updates.rows.size(); ++index) {
      mine_[count] = index;
      count += int{owns(updates.rows[index])} & int{error(index) > 0};
    }
    for (const std::uint32_t index : std::span(mine_).first(count)) {
      const Model::Row row = updates.rows[index];
      Lanes* const change = &updates.changes[index * width];
      std::uint32_t slot = Random::scale(row * 0x85ebca6bU, mask);
      while (slots_[slot] != 0 && sums_[slots_[slot] - 1].row != row) slot = (slot + 1) & mask;
      if (slots_[slot] == 0) {
        sums_.push_back({row, error(index), change});
        slots_[slot] = sums_.size();
        continue;
      }
      Sum& sum = sums_[slots_[slot] - 1];
      sum.error += error(index);
      Lanes* const total = sum.change;
      for (std::uint32_t at = 0; at < width; ++at) total[at] = simd::add_saturated(total[at], change[at]);
    }
  }

  for (std::size_t first = 0; first < sums_.size(); first += 8) {
    const auto group = std::span(sums_).subspan(first, std::min<std::size_t>(8, sums_.size() - first));
    for (const Sum& sum : group) {
      for (std::uint32_t at = 0; at < width; at += 4) {
        simd::touch(model[sum.row] + at);
        simd::touch(sum.change + at);
      }
    }
    for (const Sum& sum : group) {
      apply(sum.row, sum.change, sum.error, rate, model.is_input(sum.row) ? typical.targets : typical.inputs,
            model);
    }
  }

  for (const Updates& updates : round) {
    for (const Model::Row row : updates.sampled_inputs) {
      if (owns(row)) sampled.inputs.add(model[row]);
    }
    for (const Model::Row row : updates.sampled_targets) {
      if (owns(row)) sampled.targets.add(model[row]);
    }
  }
}

}  // namespace n2v
