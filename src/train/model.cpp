#include "train/model.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "linalg/dense.hpp"
#include "runtime/streams.hpp"
#include "train/tuning.hpp"

namespace n2v {
namespace {

constexpr Node nodes_per_task = 4096;

}  // namespace

Model::Model(Node node_count, const TrainingOptions& options, Execution& execution)
    : width_(row_width(options.dimensions)),
      tied_(options.tied),
      storage_(node_count, options.dimensions),
      rows_(reinterpret_cast<Lanes*>(storage_[0])),
      states_(node_count) {
  // Uniform values that give a vector its initial length, whatever its dimensions.
  const std::uint32_t dimensions = options.dimensions;
  const auto reach =
      static_cast<std::int16_t>(tuning::initial_length * std::sqrt(3.0 / dimensions) / value_unit);
  const Random seeded = random_stream(options.seed, Stream::initial_vectors);
  execution.for_ranges(node_count, nodes_per_task, [&](Node begin, Node end, unsigned) {
    Random random = seeded.fork(begin);
    std::fill(writable(input_row(begin)), writable(input_row(end)), Lanes{});
    for (Node node = begin; node < end; ++node) {
      Lanes* const row = writable(input_row(node));
      for (std::uint32_t at = 0; at * 8 < dimensions; ++at) {
        const auto bits = std::bit_cast<Lanes>(std::array{random.next(), random.next()});
        const Lanes used = Lanes{0, 1, 2, 3, 4, 5, 6, 7} < static_cast<std::int16_t>(dimensions - at * 8);
        row[at] = simd::multiply_q15(bits, used & reach);
      }
    }
  });
}

Model::Model(Matrix start, float input_scale, float target_scale, const TrainingOptions& options,
             Execution& execution)
    : width_(row_width(options.dimensions)),
      tied_(options.tied),
      storage_(std::move(start)),
      rows_(reinterpret_cast<Lanes*>(storage_[0])),
      states_(storage_.rows()) {
  execution.for_ranges(node_count(), nodes_per_task, [&](Node begin, Node end, unsigned) {
    std::vector<float> values(storage_.stride());
    for (Node node = begin; node < end; ++node) {
      std::copy_n(storage_[node], values.size(), values.begin());
      const float inverse = inverse_length(values);
      if (inverse > 0) states_[node] = State::trained;
      const auto store = [&](Lanes* row, float scale) {
        const float factor = std::min(scale, tuning::longest_row * inverse);
        const auto fixed_point = [&](std::uint32_t column) {
          return simd::nearest(simd::load(&values[column]) * factor * (1 / value_unit));
        };
        for (std::uint32_t at = 0; at < width_; ++at)
          row[at] = simd::narrow(fixed_point(8 * at), fixed_point(8 * at + 4));
      };
      store(writable(input_row(node)), input_scale);
      store(writable(input_row(node) + 1), target_scale);
    }
  });
}

Matrix Model::into_vectors(Execution& execution, float scale) && {
  execution.for_ranges(node_count(), nodes_per_task, [&](Node begin, Node end, unsigned) {
    for (Node node = begin; node < end; ++node) {
      if (states_[node] == State::untouched) {
        storage_.clear_row(node);
        continue;
      }
      // From the end, so that the floats overwrite only values that have been read.
      for (std::uint32_t at = width_; at-- > 0;) {
        const auto values = simd::load<Lanes>((*this)[input_row(node)] + at);
        const auto store = [&](std::uint32_t column, simd::i32x4 half) {
          simd::store(storage_[node] + column,
                      __builtin_convertvector(half, simd::f32x4) * value_unit * scale);
        };
        store(8 * at, simd::widen_low(values));
        store(8 * at + 4, simd::widen_high(values));
      }
    }
  });
  return std::move(storage_);
}

}  // namespace n2v
