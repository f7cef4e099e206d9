#include "analysis/project/affinities.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/eigen.hpp"

namespace n2v {
namespace {

// Above this many points, neighbours that weigh under this share of 1 / perplexity are merged. That leaves
// fewer than half of them, at the same trustworthiness.
constexpr std::size_t most_unmerged = 5000;
constexpr double light_share = 0.4;

// The search for β, with a point's squared distances scaled to run from 0 to 1.
constexpr float lowest_log_beta = -8;
constexpr float highest_log_beta = 24;
constexpr float first_log_beta = 2;
constexpr int most_steps = 24;
constexpr float entropy_tolerance = 1e-3F;

// This floor keeps the weights, and the forces made from them, clear of slow subnormal numbers.
constexpr float least_log_weight = -30;

constexpr std::size_t points_a_calibration = 256;
constexpr std::size_t points_a_report = 4096;

// Turns ascending squared distances into probabilities ∝ exp(−β d). β is found by Newton's method, with
// bisection where that strays.
void calibrate(std::span<float> values, std::span<float> scratch, double perplexity) {
  if (values.empty()) return;
  const float nearest = values.front();
  const float range = values.back() - nearest;
  for (float& value : values) value = range > 0 ? (value - nearest) / range : 0;
  const auto weights = scratch.first(values.size());
  const double wanted = std::log(perplexity);
  float low = lowest_log_beta, high = highest_log_beta;
  float log_beta = first_log_beta;
  float sum = 0;
  for (int step = 0; step < most_steps; ++step) {
    const float beta = std::exp(log_beta);
    as_writable_array(weights) = (-beta * as_array(values)).max(least_log_weight).exp();
    float mean = 0, mean_square = 0;
    sum = 0;
    for (std::size_t at = 0; at < values.size(); ++at) {
      sum += weights[at];
      mean += weights[at] * values[at];
      mean_square += weights[at] * values[at] * values[at];
    }
    mean /= sum;
    const auto excess = static_cast<float>(std::log(sum) + beta * mean - wanted);
    if (std::abs(excess) < entropy_tolerance) break;
    (excess > 0 ? low : high) = log_beta;
    // The entropy falls with log β at the rate β² Var(d).
    const float newton = log_beta + excess / (beta * beta * (mean_square / sum - mean * mean));
    log_beta = newton > low && newton < high ? newton : (low + high) / 2;
  }
  std::ranges::transform(weights, values.begin(), [&](float weight) { return weight / sum; });
}

// Most of a point's neighbours have little weight, and each costs as much as the nearest in every iteration.
// So each run of light ones, in order of distance, hands its weight to its first. The total stays the same.
void merge_light(std::span<float> weights, std::span<Row> rows, float lightest) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < weights.size(); ++at) {
    if (kept > 0 && weights[kept - 1] < lightest) {
      weights[kept - 1] += weights[at];
    } else {
      weights[kept] = weights[at];
      rows[kept++] = rows[at];
    }
  }
  std::ranges::fill(rows.subspan(kept), no_row);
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
  stage.between(0, 0.5).for_ranges(
      count, points_a_calibration, [&](std::size_t begin, std::size_t end, unsigned thread) {
        for (std::size_t point = begin; point < end; ++point) {
          const std::span weights(&conditional[point * top], found(point).size());
          calibrate(weights, writable_row(scratch, thread), perplexity);
          if (count > most_unmerged)
            merge_light(weights, std::span(neighbors.rows).subspan(point * top, top),
                        light_share / perplexity);
        }
      });

  // Each row first takes the points that chose it, and has room for its own choices after them, and for
  // padding to a multiple of four.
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
    if (point % points_a_report == 0) stage.report(0.5 + 0.25 * point / count);
    for (std::size_t place = point * top; const Row row : found(point)) {
      joint.rows[ends[row]] = point;
      joint.weights[ends[row]++] = conditional[place++];
    }
  }

  // The rows are then closed up in place, with one entry for a pair that chose each other.
  std::vector<std::uint32_t> places(count, no_row);
  std::uint32_t size = 0;
  for (Row point = 0; point < count; ++point) {
    if (point % points_a_report == 0) stage.report(0.75 + 0.25 * point / count);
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
