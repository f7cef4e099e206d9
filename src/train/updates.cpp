#include "train/updates.hpp"

namespace n2v {

void Updates::allocate(std::uint32_t width) {
  loads.resize(rows.size() / 4);
  if (changes.size() < rows.size() * width) changes.resize(rows.size() * width);
}

void Updates::sample(bool inputs, double count, Random random, const Model& model,
                     std::vector<const Lanes*>& out) const {
  const std::size_t begin = inputs ? 0 : input_count / 4;
  const std::size_t end = inputs ? input_count / 4 : loads.size();
  simd::f32x4 total{};
  for (std::size_t block = begin; block < end; ++block) total += loads[block].negatives;
  const double spacing = simd::sum(total) / count;
  double until_next = random.uniform() * spacing;
  for (std::size_t block = begin; block < end; ++block) {
    const simd::f32x4 weights = loads[block].negatives;
    for (until_next -= simd::sum(weights); until_next < 0; until_next += spacing) {
      std::size_t lane = 0;
      for (double past = -until_next - weights[0]; past > 0 && lane < 3;) past -= weights[++lane];
      out.push_back(model[rows[4 * block + lane]]);
    }
  }
}

}  // namespace n2v
