#include "analysis/links/affinity.hpp"

#include <algorithm>
#include <utility>

namespace n2v {
namespace {

// Directions that are shorter than this are rounding: all the vectors point the same way.
constexpr float shortest_direction = 1e-4F;

// The weights of the source's × the target's vectors, beside 1 for taste × direction. They are typical of
// fits to vectors that had not seen the hidden edges.
constexpr float direction_taste = 1.5F;
constexpr float direction_direction = -0.5F;
constexpr float taste_taste = -0.3F;

void normalize(std::span<float> vector) {
  const float inverse = inverse_length(vector);
  scale(vector, inverse * shortest_direction < 1 ? inverse : 0);
}

}  // namespace

Affinity::Affinity(const LinkGraph& graph, NodeVectors vectors, const Stage& stage)
    : vectors_(std::move(vectors)),
      mean_(vectors_.vectors.dimensions),
      tastes_(zero_vectors(graph.node_count(), mean_.size())) {
  std::size_t count = 0;
  for (Node node = 0; node < graph.node_count(); ++node) {
    const Row row = vectors_.trained_row(node);
    if (row == no_row) continue;
    // A running mean keeps its digits, where a sum of a million floats would not.
    const float share = 1.0F / ++count;
    scale(mean_, 1 - share);
    add_scaled(mean_, share * vectors_.inverse_lengths[row], vectors_.vectors.row(row));
  }
  stage.for_ranges(graph.node_count(), 256, [&](std::size_t begin, std::size_t end, unsigned) {
    for (Node node = begin; node < end; ++node) {
      const Tie itself{node, 1};
      const std::span<const Tie> ties = graph.both_ways().of(node);
      find_taste(ties.empty() ? std::span(&itself, 1) : ties, writable_row(tastes_, node));
    }
  });
}

void Affinity::find_taste(std::span<const Tie> ties, std::span<float> taste) const {
  float total = 0;
  for (const Tie tie : ties) {
    const Row row = vectors_.trained_row(tie.node);
    if (row == no_row) continue;
    add_scaled(taste, tie.strength * vectors_.inverse_lengths[row], vectors_.vectors.row(row));
    total += tie.strength;
  }
  if (total == 0) return;
  scale(taste, 1 / total);
  add_scaled(taste, -1, mean_);
  normalize(taste);
}

Affinity::Probe Affinity::probe(const Source& source) const {
  std::vector<float> direction(mean_.size());
  std::vector<float> taste(mean_.size());
  if (source.node == Source::newcomer) {
    // A newcomer has no vector, and is taken to be like those who have the same ties.
    for (const Tie tie : source.liked) add_scaled(direction, tie.strength, tastes_.row(tie.node));
    normalize(direction);
    find_taste(source.liked, taste);
  } else {
    find_taste(std::array{Tie{source.node, 1}}, direction);
    add_scaled(taste, 1, tastes_.row(source.node));
  }
  Probe probe{direction, taste, direction};
  add_scaled(probe.with_direction, direction_direction, direction);
  scale(probe.with_taste, direction_taste);
  add_scaled(probe.with_taste, taste_taste, taste);
  return probe;
}

float Affinity::between(const Probe& source, Node target) const {
  const Row row = vectors_.trained_row(target);
  const float own =
      row == no_row ? dot(source.with_direction, mean_)
                    : dot(source.with_direction, vectors_.vectors.row(row)) * vectors_.inverse_lengths[row];
  return own + dot(source.with_taste, tastes_.row(target));
}

}  // namespace n2v
