#pragma once

#include <cstdint>
#include <span>

namespace n2v {

// One cell of Walker's alias table, which draws from a discrete distribution in constant time.
struct AliasCell {
  std::uint32_t keep;   // The chance, in 2^-32, that a draw of this cell stays with it.
  std::uint32_t alias;  // Where the draw goes otherwise.
};

// Fills `cells` so that index i is drawn in proportion to weights[i]. Some weight must be positive.
void build_alias(std::span<const double> weights, std::span<AliasCell> cells);

inline std::uint32_t draw_alias(std::span<const AliasCell> cells, std::uint64_t bits) {
  const auto index = static_cast<std::uint32_t>(((bits & UINT32_MAX) * cells.size()) >> 32);
  const AliasCell cell = cells[index];
  // All ones if the draw stays. A comparison would become a branch, which is mispredicted often.
  const auto stays = static_cast<std::uint32_t>(((bits >> 32) - cell.keep) >> 32);
  return cell.alias ^ ((index ^ cell.alias) & stays);
}

// Turns weights into multiples of their mean, without overflow.
class MeanScale {
 public:
  explicit MeanScale(std::span<const double> weights);
  double operator()(double weight) const { return weight / largest_ * factor_; }

 private:
  double largest_ = 0;
  double factor_ = 0;
};

}  // namespace n2v
