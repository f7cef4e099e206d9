#include "train/updates.hpp"

#include <algorithm>
#include <numeric>

namespace n2v {

void Updates::allocate(const Model& model) {
  const std::size_t size = rows.size();
  width_ = model.width();
  error_sums_.resize(size / 4);
  places_.resize(size);
  destinations_.resize(size);
  entries_.resize(size);
  // With room to spare, since the next chunk may be a little larger.
  if (changes_.size() < size * width_) changes_ = AlignedLanes((size + size / 4) * width_);

  ends_.fill(0);
  for (std::size_t index = 0; index < size; ++index) {
    ++ends_[places_[index] = Random::scale(Model::node_of(rows[index]) * 0x9e3779b1U, shares_)];
  }
  std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
  for (std::size_t index = 0; index < size; ++index) {
    places_[index] = ends_[places_[index]]++;
    destinations_[index] = changes_.data() + places_[index] * width_;
  }
}

void Updates::finish(const Model& model, Random& random) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    entries_[places_[index]] = {rows[index], error_sums_[index / 4].error[index % 4]};
  }
  draw_sample(0, input_count / 4, model, random, input_sample_);
  draw_sample(input_count / 4, error_sums_.size(), model, random, target_sample_);
}

Updates::Share Updates::share(std::uint32_t index) const {
  const std::uint32_t begin = index == 0 ? 0 : ends_[index - 1];
  return {std::span(entries_).subspan(begin, ends_[index] - begin), changes_.data() + begin * width_};
}

// A systematic sample of the blocks [begin, end).
void Updates::draw_sample(std::size_t begin, std::size_t end, const Model& model, Random& random,
                          std::vector<const Lanes*>& sample) const {
  sample.clear();
  simd::f32x4 total{};
  for (std::size_t block = begin; block < end; ++block) total += error_sums_[block].negatives;
  const double spacing = simd::sum(total) / sample_size_;
  double until_next = random.uniform() * spacing;
  for (std::size_t block = begin; block < end; ++block) {
    const simd::f32x4 weights = error_sums_[block].negatives;
    for (until_next -= simd::sum(weights); until_next < 0; until_next += spacing) {
      std::size_t lane = 0;
      for (double past = -until_next - weights[0]; past > 0 && lane < 3;) past -= weights[++lane];
      sample.push_back(model[rows[4 * block + lane]]);
    }
  }
}

}  // namespace n2v
