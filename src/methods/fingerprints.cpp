#include "methods/fingerprints.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "linalg/dense.hpp"
#include "methods/operators.hpp"
#include "runtime/random.hpp"

namespace n2v {
namespace {

constexpr Node prints_per_task = 2048;

// Sums in another order differ by less than this, and one edge among a billion makes more of a difference.
constexpr float rounding_share = 1e-11F;

// Sums of eight bytes, which are exact while the edges have no weights.
using Sums = std::array<double, fingerprint_size>;

void add_bytes(Sums& sums, std::uint64_t bits, double factor) {
  for (double& sum : sums) {
    sum += factor * (static_cast<std::uint8_t>(bits) - 127.5);
    bits >>= 8;
  }
}

}  // namespace

Vectors fingerprints(const Graph& graph, std::span<const std::uint32_t> id_hashes, Execution& execution) {
  constexpr double byte_variance = (256.0 * 256 - 1) / 12;
  const auto root_weight = [&](EdgeIndex edge) {
    return graph.weighted() ? std::sqrt(graph.weights[edge]) : 1;
  };
  std::vector<double> strength = strengths(graph);
  std::vector<Sums> sums(graph.node_count());
  // An edge that comes in counts too, by another vector than if it went out.
  for (Node node = 0; graph.directed && node < graph.node_count(); ++node) {
    for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
      add_bytes(sums[graph.targets[edge]], Random::mix(~std::uint64_t{id_hashes[node]}), root_weight(edge));
      strength[graph.targets[edge]] += graph.weight(edge);
    }
  }
  Vectors prints = zero_vectors(graph.node_count(), fingerprint_size);
  execution.for_ranges(graph.node_count(), prints_per_task, [&](Node begin, Node end, unsigned) {
    for (Node node = begin; node < end; ++node) {
      if (strength[node] == 0) continue;
      Sums sum = sums[node];
      for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge)
        add_bytes(sum, Random::mix(id_hashes[graph.targets[edge]]), root_weight(edge));
      const double unit = std::sqrt(strength[node]) * std::sqrt(byte_variance * fingerprint_size);
      for (std::size_t k = 0; k < fingerprint_size; ++k)
        prints.values[node * fingerprint_size + k] = static_cast<float>(sum[k] / unit);
    }
  });
  return prints;
}

float changed_share(std::span<const float> before, std::span<const float> after) {
  if ((dot(before, before) == 0) != (dot(after, after) == 0)) return 1;
  // Half the squared distance estimates 1 − Σ √(share before × share after), over the neighbours.
  float share = 0;
  for (std::size_t k = 0; k < fingerprint_size; ++k)
    share += (before[k] - after[k]) * (before[k] - after[k]) / 2;
  return share < rounding_share ? 0 : std::min(1.0F, share);
}

}  // namespace n2v
