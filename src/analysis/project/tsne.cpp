#include "analysis/project/tsne.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/project/affinities.hpp"
#include "analysis/project/pca.hpp"
#include "analysis/project/repulsion.hpp"
#include "analysis/search/cell_index.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

// At this learning rate, the customary 12 squeezes the layout until it has forgotten its neighbourhoods.
constexpr float early_exaggeration = 4;
constexpr double early_share = 0.12;
constexpr float first_deviation = 1e-4F;

// On a handful of points, exaggerated attraction would draw them all into one, so each unit needs this many.
constexpr float points_an_exaggeration = 50;

// Noise of this size parts points that start in one place, or on one line. Far from the origin it grows with
// the coordinate, so that rounding keeps it.
constexpr float start_noise = 1e-6F;

// Beyond this many times the perplexity, neighbours have next to no weight.
constexpr double neighbors_a_perplexity = 3;

constexpr double least_normaliser = 1e-6;
constexpr std::size_t points_a_step_task = 128;

// With this momentum, 400 iterations come as far as 750 do with the customary 0.8.
constexpr float momentum = 0.9F;

// The share of the stable learning rate that is used, which leaves room for the gains.
constexpr float most_rate_share = 2.0F / 3;
constexpr float longest_step = 5;

// Each coordinate has a gain, as in van der Maaten's code, which grows while its direction holds.
constexpr float gain_growth = 0.2F;
constexpr float gain_decay = 0.8F;
constexpr float least_gain = 0.01F;

std::size_t neighbor_count(std::size_t count, double perplexity) {
  return std::min(count - 1, static_cast<std::size_t>(neighbors_a_perplexity * perplexity));
}

// Σ_j p(i, j) q(i, j) (y_i − y_j), with q as in Repulsion: its x and y, and the same again.
simd::f32x4 attraction(const Affinities& affinities, const Vectors& layout, Row point) {
  const float* xy = layout.values.data();
  const float x = xy[2 * point], y = xy[2 * point + 1];
  simd::f32x4 force_x{}, force_y{};
  for (std::size_t at = affinities.offsets[point]; at < affinities.offsets[point + 1]; at += 4) {
    const Row* rows = &affinities.rows[at];
    const simd::f32x4 ab = simd::load_pairs(xy + 2 * rows[0], xy + 2 * rows[1]);
    const simd::f32x4 cd = simd::load_pairs(xy + 2 * rows[2], xy + 2 * rows[3]);
    const simd::f32x4 dx = x - __builtin_shufflevector(ab, cd, 0, 2, 4, 6);
    const simd::f32x4 dy = y - __builtin_shufflevector(ab, cd, 1, 3, 5, 7);
    const simd::f32x4 pull = simd::load(&affinities.weights[at]) / (1.0F + dx * dx + dy * dy);
    force_x += pull * dx;
    force_y += pull * dy;
  }
  return simd::sum_each(force_x, force_y, force_x, force_y);
}

// The largest rate at which each point's attraction does not overshoot: n for most, and less for a hub.
std::vector<float> learning_rates(const Affinities& affinities) {
  std::vector<float> rates(affinities.offsets.size() - 1);
  for (Row point = 0; point < rates.size(); ++point) {
    const float* weights = affinities.weights.data();
    const float sum =
        std::accumulate(weights + affinities.offsets[point], weights + affinities.offsets[point + 1], 0.0F);
    rates[point] = 1 / std::max(sum, 1.0F / rates.size());
  }
  return rates;
}

// Under exaggeration, data without clear clusters shrinks without end, until rounding eats its shape and the
// numbers are subnormal and slow. At this scale the forces are linear, so enlarging it changes nothing else.
void keep_from_vanishing(Vectors& layout, std::span<float> velocities) {
  float extent = 0;
  for (std::size_t at = 0; at < layout.values.size(); ++at) {
    extent = std::max(extent, std::abs(layout.values[at] - layout.values[at % 2]));
  }
  if (extent > first_deviation / 2 || extent == 0) return;
  scale(velocities, static_cast<float>(first_deviation / standardize(layout).deviation));
  scale(layout.values, first_deviation);
}

// Puts each point that has no place yet at the weighted mean of its neighbours that have one.
void place_newcomers(Vectors& layout, const Affinities& affinities) {
  const Vectors known = layout;
  for (Row point = 0; point < layout.count(); ++point) {
    if (!std::isnan(known.row(point)[0])) continue;
    const std::span<float> place = writable_row(layout, point);
    std::ranges::fill(place, 0.0F);
    float total = 0;
    for (std::size_t at = affinities.offsets[point]; at < affinities.offsets[point + 1]; ++at) {
      const auto neighbor = known.row(affinities.rows[at]);
      if (std::isnan(neighbor[0])) continue;
      add_scaled(place, affinities.weights[at], neighbor);
      total += affinities.weights[at];
    }
    if (total > 0) scale(place, 1 / total);
  }
}

// Gradient descent with momentum, and a gain for each coordinate that grows while its direction holds. The
// first `early` iterations exaggerate the attraction.
void descend(Vectors& layout, const Affinities& affinities, std::size_t iterations, std::size_t early,
             const Stage& stage, const std::function<void(std::size_t)>& after_iteration) {
  const std::size_t count = layout.count();
  Repulsion repulsion(count, stage.execution);
  Vectors pushes = zero_vectors(count, 2);
  Vectors next = zero_vectors(count, 2);
  std::vector<float> velocities(2 * count);
  std::vector<float> gains(2 * count, 1);
  const std::vector<float> rates = learning_rates(affinities);

  stage.for_steps(iterations, [&](std::size_t iteration) {
    const float exaggeration =
        iteration < early ? std::clamp(count / points_an_exaggeration, 1.0F, early_exaggeration) : 1;
    const float rate_share = std::min(1 / exaggeration, most_rate_share);
    const auto normaliser =
        static_cast<float>(1 / std::max(repulsion.compute(layout, pushes), least_normaliser));
    stage.execution.for_ranges(count, points_a_step_task, [&](std::size_t begin, std::size_t end, unsigned) {
      for (Row point = begin; point < end; ++point) {
        // x and y share a vector, because the processor cannot predict which way a gain goes.
        const auto pair_in = [point](const std::vector<float>& values) {
          return simd::load_pairs(&values[2 * point], &values[2 * point]);
        };
        const simd::f32x4 gradient =
            exaggeration * attraction(affinities, layout, point) - normaliser * pair_in(pushes.values);
        const simd::f32x4 gain =
            gradient * pair_in(velocities) < 0.0F
                ? pair_in(gains) + gain_growth
                : simd::max(pair_in(gains) * gain_decay, simd::splat<simd::f32x4>(least_gain));
        const simd::f32x4 step = momentum * pair_in(velocities) - rate_share * rates[point] * gain * gradient;
        const auto limit = simd::splat<simd::f32x4>(longest_step);
        const simd::f32x4 velocity = simd::min(simd::max(step, -limit), limit);
        for (const int axis : {0, 1}) {
          gains[2 * point + axis] = gain[axis];
          velocities[2 * point + axis] = velocity[axis];
          next.values[2 * point + axis] = layout.values[2 * point + axis] + velocity[axis];
        }
      }
    });
    std::swap(layout, next);
    if (iteration < early) keep_from_vanishing(layout, velocities);
    after_iteration(iteration + 1);
  });
  stage.report(1);
}

}  // namespace

double tsne_bytes(std::size_t count, std::size_t dimensions, const TsneOptions& options, unsigned threads) {
  const std::size_t neighbors = neighbor_count(count, options.perplexity);
  // Each neighbour has a row and a distance, and then an affinity at both of its ends.
  constexpr double bytes_a_neighbor = 3 * (sizeof(Row) + sizeof(float));
  constexpr double other_bytes_a_point = 400;
  return count * (bytes_a_neighbor * neighbors + other_bytes_a_point) +
         CellIndex::bytes_needed(count, dimensions, neighbors, threads);
}

Vectors tsne(Vectors points, const TsneOptions& options, Random random, Execution& execution) {
  const Stage search{execution, "finding neighbours"};
  const std::size_t count = points.count();
  const bool continues = !options.start.values.empty();
  Vectors layout = options.start;
  if (!continues) {
    layout =
        principal_components(points, all_rows(count), std::vector<float>(count, 1), search.between(0, 0.05));
    standardize(layout);
    scale(layout.values, first_deviation);
  }

  Neighbors neighbors = nearest_neighbors(points, neighbor_count(count, options.perplexity), random.fork(0),
                                          search.between(0.05, 0.85));
  points = {};
  const std::vector<Row> order = std::move(neighbors.order);
  const double perplexity = std::clamp((count - 1) / neighbors_a_perplexity, 1.0, options.perplexity);
  const Affinities affinities = joint_affinities(std::move(neighbors), perplexity, search.between(0.85, 1));
  search.report(1);
  Vectors ordered = gather(layout, order, false);
  place_newcomers(ordered, affinities);
  for (float& value : ordered.values)
    value += start_noise * std::max(1.0F, std::abs(value)) * static_cast<float>(random.uniform() - 0.5);
  const auto early = continues ? 0 : static_cast<std::size_t>(early_share * options.iterations);
  descend(ordered, affinities, options.iterations, early, {execution, "projecting"},
          [&](std::size_t iteration) {
            if (!options.on_layout) return;
            scatter(ordered, order, layout);
            options.on_layout(layout, iteration);
          });
  scatter(ordered, order, layout);
  return layout;
}

}  // namespace n2v
