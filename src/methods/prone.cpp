#include "methods/prone.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "graph/two_way.hpp"
#include "linalg/dense.hpp"
#include "linalg/tall.hpp"
#include "methods/neighbor_means.hpp"
#include "methods/operators.hpp"
#include "runtime/memory.hpp"
#include "runtime/streams.hpp"

namespace n2v {
namespace {

// The paper's settings.
constexpr double noise_exponent = 0.75;
constexpr double band_centre = 0.2;  // μ
constexpr double band_width = 0.5;   // θ
constexpr double singular_value_exponent = 0.5;

// Power iterations of the randomised SVD, between orthonormalisations. The authors take five, with ten spare
// columns; six without them converge as far.
constexpr std::array<unsigned, 3> power_iterations{1, 2, 3};

// The filter is so smooth that a polynomial of this degree is within 0.001 of it. The authors' expansion
// has degree 18.
constexpr std::size_t filter_degree = 4;
using Polynomial = std::array<double, filter_degree + 1>;

// The filter's gain at an eigenvalue of the transition matrix, which is 1 − that of the Laplacian.
double filter_gain(double eigenvalue) {
  const double offset = 1 - eigenvalue - band_centre;
  return 1 - std::exp(-band_width * (offset * offset / 2 - 1));
}

// Lagrange's interpolation of the gain at the Chebyshev points of [−1, 1].
Polynomial filter_polynomial() {
  Polynomial points{};
  for (std::size_t k = 0; k < points.size(); ++k)
    points[k] = std::cos(std::numbers::pi * (k + 0.5) / points.size());
  Polynomial sum{};
  for (const double point : points) {
    Polynomial term{filter_gain(point)};
    for (const double other : points) {
      if (other == point) continue;
      // term ← term × (x − other) / (point − other)
      for (std::size_t k = term.size(); k-- > 0;)
        term[k] = ((k > 0 ? term[k - 1] : 0) - other * term[k]) / (point - other);
    }
    std::ranges::transform(sum, term, sum.begin(), std::plus());
  }
  return sum;
}

double longest_row(const SparseMatrix& matrix) {
  double most = 0;
  for (std::size_t row = 0; row + 1 < matrix.offsets.size(); ++row) {
    const auto values =
        std::span(matrix.values).subspan(matrix.offsets[row], matrix.offsets[row + 1] - matrix.offsets[row]);
    most = std::max<double>(most, dot(values, values));
  }
  return std::sqrt(most);
}

// U √Σ of the matrix that has log(p(u → v) / noise(v)) for each edge, with rows of length 1.
void factorize(const Graph& graph, std::uint64_t seed, Matrix& vectors, Matrix& scratch, const Stage& stage) {
  const std::vector<double> strength = strengths(graph);
  std::vector<double> noise(graph.node_count());
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
      noise[graph.targets[edge]] += graph.weight(edge) / strength[node];
    }
  }
  // Logarithms are subtracted, since the ratios of extreme weights would underflow.
  double total_noise = 0;
  std::vector<double> log_strength(noise.size()), log_noise(noise.size());
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (graph.degree(node) == 0) continue;
    log_strength[node] = std::log(strength[node]);
    log_noise[node] = noise_exponent * std::log(std::max(noise[node], 1e-300));
    total_noise += std::exp(log_noise[node]);
  }
  const double shift = std::log(total_noise);
  const auto entry = [&](Node from, Node to, EdgeIndex edge) {
    return (graph.weighted() ? std::log(graph.weights[edge]) : 0) - log_strength[from] - log_noise[to] +
           shift;
  };
  SparseMatrix matrix = edge_matrix(graph, stage.execution, [&](Node node, EdgeIndex edge) {
    return entry(node, graph.targets[edge], edge);
  });
  SparseMatrix transposed = edge_matrix(graph, stage.execution, [&](Node node, EdgeIndex edge) {
    return entry(graph.targets[edge], node, edge);
  });
  // Powers of the largest singular value must fit in floats, so it is brought near 1. A power of two loses no
  // bit.
  if (const double length = std::max(longest_row(matrix), longest_row(transposed)); length > 0) {
    const float factor = std::ldexp(1.0F, -std::ilogb(length));
    scale(matrix.values, factor);
    scale(transposed.values, factor);
  }

  const auto multiply_both_ways = [&](const Stage& part) {
    multiply(matrix, scratch, {}, vectors, part.part(0, 2));
    multiply(transposed, vectors, {}, scratch, part.part(1, 2));
  };
  find_dominant_subspace(scratch, power_iterations, multiply_both_ways, random_stream(seed, Stream::subspace),
                         stage.between(0, 0.8));
  multiply(matrix, scratch, {}, vectors, stage.between(0.8, 0.85));
  rescale_singular_values(vectors, singular_value_exponent, stage.between(0.85, 1));
  normalize_rows(vectors, 1, stage.execution);
}

// vectors ← (A + I) × filter × vectors, up to a constant factor.
void propagate(const Graph& graph, Matrix& vectors, Matrix& scratch, const Stage& stage) {
  const SparseMatrix transitions = transition_matrix(graph, 1, stage.execution);
  Matrix more_scratch(vectors.rows(), vectors.columns());
  apply_polynomial(transitions, filter_polynomial(), vectors, scratch, more_scratch, stage.between(0, 0.8));
  multiply(transitions, vectors, {}, scratch, stage.between(0.8, 1));
  std::swap(vectors, scratch);
  // A row of A + I is that of the transitions times its sum. The sums only weigh the rows in the next
  // decomposition, so one that would underflow a float may as well count a little more.
  constexpr double least_share = 1e-12;
  const std::vector<double> strength = strengths(graph);
  const double largest = std::ranges::max(strength) + 1;
  for (Node node = 0; node < graph.node_count(); ++node) {
    scale(vectors.row(node), static_cast<float>(std::max((strength[node] + 1) / largest, least_share)));
  }
}

bool has_loops(const Graph& graph) {
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (graph.has_edge(node, node)) return true;
  }
  return false;
}

Graph without_loops(const Graph& graph) {
  Graph result;
  result.targets.reserve(graph.targets.size());
  result.weights.reserve(graph.weights.size());
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (EdgeIndex edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
      if (graph.targets[edge] == node) continue;
      result.targets.push_back(graph.targets[edge]);
      if (graph.weighted()) result.weights.push_back(graph.weights[edge]);
    }
    result.offsets.push_back(result.targets.size());
  }
  return result;
}

}  // namespace

Embedded prone(const Graph& given, std::uint32_t dimensions, std::uint64_t seed, Execution& execution) {
  const Node nodes = given.node_count();
  const std::size_t entries = given.targets.size() * (given.directed ? 2 : 1);
  constexpr double table_bytes_per_node = 40;
  const bool loops = has_loops(given);
  require_memory(3 * Matrix::bytes_needed(nodes, dimensions) +
                     2 * SparseMatrix::bytes_needed(nodes, entries) + table_bytes_per_node * nodes +
                     tall_algebra_bytes(dimensions, execution.threads()) +
                     (given.directed || loops ? two_way_bytes(given) : 0),
                 "Lower \"dimensions\", or use a graph with fewer nodes.");
  // The authors' code reads every edge in both directions, and skips self-loops.
  std::optional<Graph> changed;
  if (given.directed) changed = two_way(given);
  if (loops) changed = without_loops(changed ? *changed : given);
  const Graph& graph = changed ? *changed : given;

  Matrix vectors(nodes, dimensions);
  Matrix scratch(nodes, dimensions);
  const Stage stage{execution, "training"};
  factorize(graph, seed, vectors, scratch, stage.between(0, 0.7));
  propagate(graph, vectors, scratch, stage.between(0.7, 0.85));
  rescale_singular_values(vectors, singular_value_exponent, stage.between(0.85, 0.99));
  fill_from_neighbors(graph, seed, vectors);
  normalize_rows(vectors, 1, execution);
  stage.report(1);
  return {std::move(vectors), {}};
}

}  // namespace n2v
