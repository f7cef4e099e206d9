#include "analysis/project/tsne.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/project/affinities.hpp"
#include "analysis/project/pca.hpp"
#include "analysis/project/repulsion.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

// At this learning rate, the customary 12 squeezes the layout until it has forgotten its neighbourhoods.
constexpr float early_exaggeration = 4;
constexpr float first_deviation = 1e-4F;
constexpr float momentum = 0.8F;
constexpr float longest_step = 5;

std::size_t neighbor_count(std::size_t count, double perplexity) {
  return std::min(count - 1, static_cast<std::size_t>(3 * perplexity));
}

// Σ_j p(i, j) q(i, j) (y_i − y_j), with q as in Repulsion.
std::array<float, 2> attraction(const Affinities& affinities, const Vectors& layout, Row point) {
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
  return {simd::sum(force_x), simd::sum(force_y)};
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

// Gradient descent with momentum, and a gain for each coordinate that grows while its direction holds.
void descend(Vectors& layout, const Affinities& affinities, std::size_t iterations, const Stage& stage,
             const std::function<void(std::size_t)>& after_iteration) {
  const std::size_t count = layout.count();
  Repulsion repulsion(count, stage.execution);
  Vectors pushes = zero_vectors(count, 2);
  Vectors next = zero_vectors(count, 2);
  std::vector<float> velocities(2 * count);
  std::vector<float> gains(2 * count, 1);
  const std::vector<float> rates = learning_rates(affinities);
  const std::size_t early = iterations / 5;

  stage.for_steps(iterations, [&](std::size_t iteration) {
    // On a handful of points, exaggerated attraction would draw them all into one.
    const float exaggeration = iteration < early ? std::clamp(count / 50.0F, 1.0F, early_exaggeration) : 1;
    const auto normaliser = static_cast<float>(1 / std::max(repulsion.compute(layout, pushes), 1e-6));
    stage.execution.for_ranges(count, 128, [&](std::size_t begin, std::size_t end, unsigned) {
      for (Row point = begin; point < end; ++point) {
        for (std::size_t at = 2 * point; const float pull : attraction(affinities, layout, point)) {
          const float gradient = exaggeration * pull - normaliser * pushes.values[at];
          const float rate = rates[point] / std::max(exaggeration, 2.0F);
          float& velocity = velocities[at];
          gains[at] = gradient * velocity < 0 ? gains[at] + 0.2F : std::max(gains[at] * 0.8F, 0.01F);
          velocity =
              std::clamp(momentum * velocity - rate * gains[at] * gradient, -longest_step, longest_step);
          next.values[at] = layout.values[at] + velocity;
          ++at;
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

double tsne_bytes(std::size_t count, const TsneOptions& options, unsigned threads) {
  const double neighbors = neighbor_count(count, options.perplexity);
  return count * (24 * neighbors + 400) + (threads + 1) * (256 * 24 * neighbors + 2e6);
}

Vectors tsne(Vectors points, const TsneOptions& options, Random random, Execution& execution) {
  const Stage search{execution, "finding neighbours"};
  const std::size_t count = points.count();
  Vectors layout =
      principal_components(points, all_rows(count), std::vector<float>(count, 1), search.between(0, 0.05));
  standardize(layout);
  // The noise parts points that PCA puts in one place, or on one line.
  for (float& value : layout.values)
    value = first_deviation * (value + 0.01F * static_cast<float>(random.uniform() - 0.5));

  Neighbors neighbors = nearest_neighbors(points, neighbor_count(count, options.perplexity), random.fork(0),
                                          search.between(0.05, 0.85));
  points = {};
  const std::vector<Row> order = std::move(neighbors.order);
  const double perplexity = std::clamp((count - 1) / 3.0, 1.0, options.perplexity);
  const Affinities affinities = joint_affinities(std::move(neighbors), perplexity, search.between(0.85, 1));
  search.report(1);
  Vectors ordered = gather(layout, order, false);
  descend(ordered, affinities, options.iterations, {execution, "projecting"}, [&](std::size_t iteration) {
    if (!options.on_layout) return;
    scatter(ordered, order, layout);
    options.on_layout(layout, iteration);
  });
  scatter(ordered, order, layout);
  return layout;
}

}  // namespace n2v
