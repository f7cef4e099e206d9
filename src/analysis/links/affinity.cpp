#include "analysis/links/affinity.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/decompositions.hpp"
#include "linalg/kmeans.hpp"
#include "linalg/tall.hpp"

namespace n2v {
namespace {

// The weights of the source's × the target's vectors, beside 1 for taste × direction. They are typical of
// fits to vectors that had not seen the hidden edges.
constexpr float direction_taste = 1.5F;
constexpr float direction_direction = -0.5F;
constexpr float taste_taste = -0.3F;

// The covariance is that of a sample of nodes, weighted by degree. This share of the mean variance is added
// on every axis, so that axes with next to none are not blown up.
constexpr std::size_t covariance_sample = 8192;
constexpr double shrinkage = 0.1;

// Unit vectors with less variance than this differ by rounding only: they all point the same way.
constexpr double least_variance = 1e-8;

void normalize(std::span<float> vector) { scale(vector, inverse_length(vector)); }

void find_mean_direction(const Vectors& vectors, std::span<const Tie> ties, std::span<float> mean) {
  for (const Tie tie : ties) add_scaled(mean, tie.strength, vectors.row(tie.node));
  normalize(mean);
}

}  // namespace

double Affinity::bytes_needed(Node nodes, std::size_t dimensions) {
  return (8.0 * dimensions + 16) * nodes + 64.0 * dimensions * dimensions;
}

Affinity::Affinity(const LinkGraph& graph, const NodeVectors& vectors, const Stage& stage)
    : rows_(vectors.rows.empty() ? all_rows(graph.node_count()) : vectors.rows),
      directions_(zero_vectors(graph.node_count(), vectors.vectors.dimensions)),
      tastes_(directions_) {
  for (Row& row : rows_) {
    if (row != no_row && vectors.inverse_lengths[row] == 0) row = no_row;
  }
  find_directions(graph, vectors, stage.between(0, 0.6));
  stage.between(0.6, 1).for_ranges(
      graph.node_count(), 256, [&](std::size_t begin, std::size_t end, unsigned) {
        for (Node node = begin; node < end; ++node) {
          const Tie itself{node, 1};
          const std::span<const Tie> ties = graph.both_ways().of(node);
          find_mean_direction(directions_, ties.empty() ? std::span(&itself, 1) : ties,
                              writable_row(tastes_, node));
        }
      });
}

void Affinity::find_directions(const LinkGraph& graph, const NodeVectors& given, const Stage& stage) {
  const Vectors& vectors = given.vectors;
  const std::size_t size = vectors.dimensions;
  std::vector<Node> nodes;
  std::vector<Row> rows;
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (!has_vector(node)) continue;
    nodes.push_back(node);
    rows.push_back(rows_[node]);
  }

  const std::vector<Row> sample = sample_rows(nodes.size(), covariance_sample, Random());
  const auto weight = [&](Row at) { return 1 + graph.both_ways().degree(nodes[at]); };
  float total = 0;
  for (const Row at : sample) total += weight(at);
  std::vector<float> mean(size);
  for (const Row at : sample)
    add_scaled(mean, weight(at) / total * given.inverse_lengths[rows[at]], vectors.row(rows[at]));
  const RowSource centred = [&](std::size_t index, std::span<float> space) {
    const Row at = sample[index];
    const std::span<float> row = space.first(size);
    std::ranges::copy(vectors.row(rows[at]), row.begin());
    scale(row, given.inverse_lengths[rows[at]]);
    add_scaled(row, -1, mean);
    scale(row, std::sqrt(weight(at) / total));
    return row.data();
  };
  std::vector<double> covariance = gram_matrix(sample.size(), size, centred, stage.between(0, 0.2));
  double variance = 0;
  for (std::size_t axis = 0; axis < size; ++axis) variance += covariance[axis * size + axis];
  if (variance < least_variance) return;
  for (std::size_t axis = 0; axis < size; ++axis)
    covariance[axis * size + axis] += shrinkage * variance / size;

  const std::vector<double> factor = inverse_cholesky_factor(std::move(covariance), size);
  const Vectors axes{size, {factor.begin(), factor.end()}};
  std::vector<float> whitened_mean(size);
  for (std::size_t axis = 0; axis < size; ++axis) whitened_mean[axis] = dot(axes.row(axis), mean);
  scan_rows(vectors, rows, Columns(axes), stage.between(0.2, 1), [&](std::size_t at, std::span<float> dots) {
    const std::span<float> direction = writable_row(directions_, nodes[at]);
    add_scaled(direction, given.inverse_lengths[rows[at]], dots);
    add_scaled(direction, -1, whitened_mean);
    // Vectors near the largest float can overflow.
    if (!std::isfinite(dot(direction, direction))) std::ranges::fill(direction, 0.0F);
    normalize(direction);
  });
}

Affinity::Probe Affinity::probe(const Source& source) const {
  std::vector<float> direction(tastes_.dimensions);
  std::vector<float> taste(tastes_.dimensions);
  if (source.node == Source::newcomer) {
    // A newcomer has no vector, and is taken to be like those who have the same ties.
    find_mean_direction(tastes_, source.liked, direction);
    find_mean_direction(directions_, source.liked, taste);
  } else {
    add_scaled(direction, 1, directions_.row(source.node));
    add_scaled(taste, 1, tastes_.row(source.node));
  }
  Probe probe{direction, taste, direction};
  add_scaled(probe.with_direction, direction_direction, direction);
  scale(probe.with_taste, direction_taste);
  add_scaled(probe.with_taste, taste_taste, taste);
  return probe;
}

}  // namespace n2v
