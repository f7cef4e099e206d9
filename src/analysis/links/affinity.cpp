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

constexpr std::size_t nodes_a_task = 256;

void add_ties(const CoarseVectors& vectors, std::span<const Tie> ties, std::span<float> sum) {
  for (const Tie tie : ties) vectors.prefetch(tie.node);
  for (const Tie tie : ties) vectors.add_to(sum, tie.strength, tie.node);
}

}  // namespace

double Affinity::bytes_needed(Node nodes, std::size_t dimensions) {
  return 2 * CoarseVectors::bytes_needed(nodes, dimensions) + 4.0 * sizeof(Row) * nodes +
         8.0 * sizeof(double) * dimensions * dimensions;
}

Affinity::Affinity(const LinkGraph& graph, const NodeVectors& vectors, const Stage& stage)
    : rows_(vectors.rows.empty() ? all_rows(graph.node_count()) : vectors.rows),
      directions_(graph.node_count(), vectors.vectors.dimensions),
      tastes_(graph.node_count(), vectors.vectors.dimensions) {
  for (Row& row : rows_) {
    if (row != no_row && vectors.inverse_lengths[row] == 0) row = no_row;
  }
  find_directions(graph, vectors, stage.between(0, 0.6));
  stage.between(0.6, 1).for_ranges(
      graph.node_count(), nodes_a_task, [&](std::size_t begin, std::size_t end, unsigned) {
        std::vector<float> sum(tastes_.padded_dimensions());
        for (Node node = begin; node < end; ++node) {
          const Tie itself{node, 1};
          const std::span<const Tie> ties = graph.both_ways().of(node);
          scale(sum, 0);
          add_ties(directions_, ties.empty() ? std::span(&itself, 1) : ties, sum);
          tastes_.set(node, sum);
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
  Vectors axes{size, {factor.begin(), factor.end()}};
  axes.values.resize(directions_.padded_dimensions() * size);
  std::vector<float> whitened_mean(axes.count());
  for (std::size_t axis = 0; axis < size; ++axis) whitened_mean[axis] = dot(axes.row(axis), mean);
  scan_rows(vectors, rows, Columns(axes), stage.between(0.2, 1),
            [&](std::size_t at, std::span<float> direction) {
              scale(direction, given.inverse_lengths[rows[at]]);
              add_scaled(direction, -1, whitened_mean);
              // Vectors near the largest float can overflow.
              if (std::isfinite(dot(direction, direction))) directions_.set(nodes[at], direction);
            });
}

Affinity::Probe Affinity::probe(const Source& source) const {
  std::vector<float> direction(tastes_.padded_dimensions());
  std::vector<float> taste(direction.size());
  if (source.node == Source::newcomer) {
    // A newcomer has no vector, and is taken to be like those who have the same ties.
    add_ties(tastes_, source.liked, direction);
    add_ties(directions_, source.liked, taste);
    scale(direction, inverse_length(direction));
    scale(taste, inverse_length(taste));
  } else {
    directions_.add_to(direction, 1, source.node);
    tastes_.add_to(taste, 1, source.node);
  }
  const auto mixed = [&](float of_direction, float of_taste) {
    std::vector<float> sum(direction.size());
    add_scaled(sum, of_direction, direction);
    add_scaled(sum, of_taste, taste);
    return CoarseVectors::Query(sum);
  };
  return {direction, mixed(direction_direction, 1), mixed(direction_taste, taste_taste)};
}

std::vector<float> Affinity::between(const Probe& source, std::span<const Node> targets) const {
  std::vector<float> affinities(targets.size());
  directions_.add_products(targets, source.with_direction, affinities);
  tastes_.add_products(targets, source.with_taste, affinities);
  return affinities;
}

std::vector<float> Affinity::likeness(const Probe& source, std::span<const Node> nodes) const {
  std::vector<float> cosines(nodes.size());
  directions_.add_products(nodes, CoarseVectors::Query(source.direction), cosines);
  return cosines;
}

}  // namespace n2v
