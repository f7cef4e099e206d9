#include "walk/alias.hpp"

#include <algorithm>

namespace n2v {

MeanScale::MeanScale(std::span<const double> weights) {
  for (const double weight : weights) largest_ = std::max(largest_, weight);
  double total = 0;
  for (const double weight : weights) total += weight / largest_;
  factor_ = static_cast<double>(weights.size()) / total;
}

// One cursor sweeps the light cells and another the heavy ones that top them up, so no work lists
// are needed. A heavy cell that has given too much is topped up by the next heavy one.
void build_alias(std::span<const double> weights, std::span<AliasCell> cells) {
  const MeanScale scale(weights);
  const auto size = static_cast<std::uint32_t>(weights.size());
  const auto next = [&](std::uint32_t index, bool heavy) {
    while (index < size && (scale(weights[index]) >= 1) != heavy) ++index;
    return index;
  };
  const auto split = [&](std::uint32_t index, double share, std::uint32_t alias) {
    cells[index] = {static_cast<std::uint32_t>(std::max(share, 0.0) * 0x1p32), alias};
  };
  for (std::uint32_t index = 0; index < size; ++index) cells[index] = {0, index};

  std::uint32_t heavy = next(0, true);
  if (heavy == size) return;
  double left = scale(weights[heavy]);
  for (std::uint32_t light = next(0, false); light < size; light = next(light + 1, false)) {
    const double share = scale(weights[light]);
    split(light, share, heavy);
    left -= 1 - share;
    while (left < 1) {
      const std::uint32_t following = next(heavy + 1, true);
      if (following == size) return;  // What is left is rounding error.
      split(heavy, left, following);
      left = scale(weights[following]) - (1 - left);
      heavy = following;
    }
  }
}

}  // namespace n2v
