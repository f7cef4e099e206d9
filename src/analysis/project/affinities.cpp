#include "analysis/project/affinities.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/eigen.hpp"

namespace n2v {
namespace {

// Turns ascending squared distances into probabilities ∝ exp(−β d), with β found by bisection.
void calibrate(std::span<float> values, std::span<float> scratch, double perplexity) {
  if (values.empty()) return;
  const float nearest = values.front();
  const float range = values.back() - nearest;
  for (float& value : values) value = range > 0 ? (value - nearest) / range : 0;
  const auto weights = scratch.first(values.size());
  const double wanted = std::log(perplexity);
  float low = -8;
  float high = 24;
  float sum = 0;
  for (int step = 0; step < 18; ++step) {
    const float middle = (low + high) / 2;
    const float beta = std::exp(middle);
    // The floor keeps the weights, and the forces made from them, clear of slow subnormal numbers.
    as_writable_array(weights) = (-beta * as_array(values)).max(-30.0F).exp();
    sum = as_array(weights).sum();
    const double entropy = std::log(sum) + beta * dot(weights, values) / sum;
    (entropy > wanted ? low : high) = middle;
  }
  std::ranges::transform(weights, values.begin(), [&](float weight) { return weight / sum; });
}

}  // namespace

Affinities joint_affinities(Neighbors neighbors, double perplexity, const Stage& stage) {
  const std::size_t top = neighbors.top;
  const std::size_t count = neighbors.rows.size() / top;
  const auto found = [&](std::size_t point) {
    return filled(std::span(neighbors.rows).subspan(point * top, top));
  };
  std::vector<float>& conditional = neighbors.squared_distances;
  // Every thread's row starts on a vector boundary, since Eigen's rounding depends on the alignment.
  Vectors scratch = zero_vectors(stage.execution.threads(), (top + 3) / 4 * 4);
  stage.between(0, 0.5).for_ranges(count, 256, [&](std::size_t begin, std::size_t end, unsigned thread) {
    for (std::size_t point = begin; point < end; ++point) {
      calibrate({&conditional[point * top], found(point).size()}, writable_row(scratch, thread), perplexity);
    }
  });

  // Each row first takes the points that chose it, and has room for its own choices after them.
  std::vector<std::uint32_t> starts(count + 1, top + 3);
  starts[0] = 0;
  for (const Row row : neighbors.rows) {
    if (row != no_row) ++starts[row + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Affinities joint{{0}, std::vector<Row>(starts.back()), std::vector<float>(starts.back())};
  std::vector<std::uint32_t> ends = starts;
  scale(conditional, 0.5F / count);
  for (Row point = 0; point < count; ++point) {
    if (point % 4096 == 0) stage.report(0.5 + 0.25 * point / count);
    for (std::size_t place = point * top; const Row row : found(point)) {
      joint.rows[ends[row]] = point;
      joint.weights[ends[row]++] = conditional[place++];
    }
  }

  // The rows are then closed up in place, with one entry for a pair that chose each other.
  std::vector<std::uint32_t> places(count, no_row);
  std::uint32_t size = 0;
  for (Row point = 0; point < count; ++point) {
    if (point % 4096 == 0) stage.report(0.75 + 0.25 * point / count);
    const std::uint32_t first = size;
    const auto append = [&](Row row, float weight) {
      places[row] = size;
      joint.rows[size] = row;
      joint.weights[size++] = weight;
    };
    for (std::uint32_t at = starts[point]; at < ends[point]; ++at) append(joint.rows[at], joint.weights[at]);
    for (std::size_t place = point * top; const Row row : found(point)) {
      const float weight = conditional[place++];
      if (places[row] >= first && places[row] < size) {
        joint.weights[places[row]] += weight;
      } else {
        append(row, weight);
      }
    }
    while (size % 4 != 0) append(point, 0);
    joint.offsets.push_back(size);
  }
  joint.rows.resize(size);
  joint.weights.resize(size);
  return joint;
}

}  // namespace n2v
