#include "train/model.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "runtime/random.hpp"

namespace n2v {

Model::Model(Node node_count, const TrainingOptions& options, Execution& execution)
    : dimensions_(options.dimensions),
      width_(row_width(dimensions_)),
      shift_(options.tied ? 0 : 1),
      rows_(std::size_t{input_row(node_count)} * width_),
      states_(node_count) {
  // Uniform values that give a vector this length, whatever its dimensions.
  constexpr double length = 0.2;
  const auto reach = static_cast<std::int16_t>(length * std::sqrt(3.0 / dimensions_) / value_unit);
  const Random seeded = Random(options.seed).fork(3);
  execution.for_ranges(node_count, 4096, [&](Node begin, Node end, unsigned) {
    Random random = seeded.fork(begin);
    std::fill(writable(input_row(begin)), writable(input_row(end)), Lanes{});
    for (Node node = begin; node < end; ++node) {
      Lanes* const row = writable(input_row(node));
      for (std::uint32_t at = 0; at * 8 < dimensions_; ++at) {
        const auto bits = std::bit_cast<Lanes>(std::array{random.next(), random.next()});
        const Lanes used = Lanes{0, 1, 2, 3, 4, 5, 6, 7} < static_cast<std::int16_t>(dimensions_ - at * 8);
        row[at] = simd::multiply_q15(bits, used & reach);
      }
    }
  });
}

double Model::bytes_needed(Node node_count, const TrainingOptions& options) {
  return node_count * (1.0 + (options.tied ? 1 : 2) * row_width(options.dimensions) * sizeof(Lanes));
}

Lanes* Model::row_to_update(Row row) {
  if (const Node node = node_of(row); is_input(row) && states_[node] != State::trained) {
    if (states_[node] == State::fixed) return nullptr;
    states_[node] = State::trained;
  }
  return writable(row);
}

void Model::assign(Node node, std::span<const float> values, float scale, bool fixed) {
  for (std::uint32_t at = 0; at < dimensions_; ++at) {
    const auto value =
        static_cast<std::int16_t>(std::clamp(values[at] * scale / value_unit, -32767.0F, 32767.0F));
    writable(input_row(node))[at / 8][at % 8] = value;
  }
  states_[node] = fixed ? State::fixed : State::trained;
}

void Model::read(Node node, std::span<float> out) const {
  const auto* const values = reinterpret_cast<const std::int16_t*>((*this)[input_row(node)]);
  if (!trained(node)) return (void)std::ranges::fill(out, 0.0F);
  for (std::uint32_t at = 0; at < dimensions_; ++at) out[at] = values[at] * value_unit;
}

}  // namespace n2v
