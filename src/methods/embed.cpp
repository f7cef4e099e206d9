#include "methods/embed.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linalg/dense.hpp"
#include "linalg/tall.hpp"
#include "methods/embed_tuning.hpp"
#include "methods/neighbor_means.hpp"
#include "methods/operators.hpp"
#include "methods/prepared_graph.hpp"
#include "methods/word2vec.hpp"
#include "runtime/streams.hpp"

namespace n2v {
namespace {

// The vectors, and a matrix of their shape for products to be written to.
struct Workspace {
  Matrix vectors;
  Matrix scratch;

  void multiply_by(const SparseMatrix& matrix, const Stage& stage) {
    multiply(matrix, vectors, {}, scratch, stage);
    std::swap(vectors, scratch);
  }
};

// The mean over the nodes that have an edge.
double mean_over_linked(const Graph& graph, double total) {
  double linked = 0;
  for (Node node = 0; node < graph.node_count(); ++node) linked += graph.degree(node) > 0;
  return total / std::max(linked, 1.0);
}

// The leading eigenvectors of the regularised adjacency matrix, w(u, v) / √((d(u) + τ) (d(v) + τ)), with rows
// of length 1 (Qin and Rohe, 2013). Without τ, the mean of d, they would be spent on the graph's fringes.
void start_spectrally(const Graph& graph, std::uint64_t seed, Workspace& work, const Stage& stage) {
  std::vector<double> factors = strengths(graph);
  const double tau = mean_over_linked(graph, std::accumulate(factors.begin(), factors.end(), 0.0));
  for (double& factor : factors) factor = 1 / std::sqrt(factor + tau);
  const SparseMatrix adjacency = edge_matrix(graph, stage.execution, [&](Node node, EdgeIndex edge) {
    return graph.weight(edge) * factors[node] * factors[graph.targets[edge]];
  });
  const auto multiply = [&](const Stage& part) { work.multiply_by(adjacency, part); };
  find_dominant_subspace(work.vectors, tuning::spectral_products, multiply,
                         random_stream(seed, Stream::subspace), stage.between(0, 0.9));
  // One more product weighs each eigenvector by its eigenvalue.
  multiply(stage.between(0.9, 1));
  normalize_rows(work.vectors, 1, stage.execution);
}

// Trains from the start, and then adds the start back with this weight.
TrainingReport refine(const Graph& graph, const WalkOptions& walks, TrainingOptions options,
                      float start_weight, Workspace& work, Execution& execution) {
  options.warm_start = true;
  const Matrix& start = work.scratch;
  std::copy_n(work.vectors[0], work.vectors.rows() * work.vectors.stride(), work.scratch[0]);
  WalkCorpus corpus(graph, walks, options.seed, execution);
  if (!options.epochs) corpus.make_up_for_dead_ends(execution);
  Model model(std::move(work.vectors), tuning::start_length, tuning::start_context_length, options,
              execution);
  const TrainingReport report = train(corpus, options, model, execution);
  work.vectors = std::move(model).into_vectors(execution);
  for_each_row(work.vectors, execution, [&](std::size_t node, std::span<float> row) {
    scale(row, inverse_length(row));
    add_scaled(row, start_weight, start.row(node));
    scale(row, inverse_length(row));
  });
  return report;
}

// On a nearly complete graph, smoothing leaves all vectors almost alike, and what tells them apart would be
// too faint for a classifier or a cosine. This shortens their mean. The rows have length 1, or are zero.
void limit_mean(Matrix& vectors, Execution& execution) {
  std::vector<double> sum(vectors.columns());
  double count = 0;
  // A large graph's mean is estimated from rows at even intervals.
  for (std::size_t row = 0; row < vectors.rows(); row += 1 + vectors.rows() / tuning::rows_for_mean) {
    std::ranges::transform(sum, vectors.row(row), sum.begin(), std::plus());
    count += !vectors.is_zero(row);
  }
  if (count == 0) return;
  std::vector<float> mean(sum.size());
  std::ranges::transform(sum, mean.begin(), [&](double total) { return static_cast<float>(total / count); });
  const double length = std::sqrt(std::inner_product(sum.begin(), sum.end(), sum.begin(), 0.0)) / count;
  const double spread = std::sqrt(std::max(1 - length * length, 0.0));
  const double wanted = tuning::longest_mean * spread;
  if (length <= wanted || spread < tuning::least_spread) return;
  for_each_row(vectors, execution, [&](std::size_t node, std::span<float> row) {
    if (!vectors.is_zero(node)) add_scaled(row, static_cast<float>(wanted / length - 1), mean);
  });
}

unsigned smoothing_steps(double mean_degree) {
  const double steps = std::log(tuning::smoothing_reach) / std::log(std::max(mean_degree, 2.0));
  return static_cast<unsigned>(
      std::clamp<double>(std::round(steps), tuning::least_smoothing_steps, tuning::most_smoothing_steps));
}

}  // namespace

Embedded embed(const Graph& given, const WalkOptions& walks, const TrainingOptions& options, bool one_way,
               Execution& execution) {
  const Node nodes = given.node_count();
  const double entries = static_cast<double>(given.targets.size()) * (given.directed ? 2 : 1);
  // The walker's tables, or a sparse matrix, and never both.
  const double table_bytes = std::max(Walker::bytes_needed(given, walks) * (given.directed ? 2 : 1),
                                      SparseMatrix::bytes_needed(nodes, entries));
  require_training_memory(nodes, walks.walk_length,
                          Matrix::bytes_needed(nodes, options.dimensions) + table_bytes +
                              PreparedGraph::bytes_needed(given) * (one_way ? 2 : 1) +
                              tall_algebra_bytes(options.dimensions, execution.threads()),
                          options, execution);
  const PreparedGraph both_ways(given, false);
  const std::optional<PreparedGraph> forward =
      one_way && given.directed ? std::make_optional<PreparedGraph>(given, true) : std::nullopt;
  const Graph& graph = forward ? **forward : *both_ways;
  const double mean_degree = mean_over_linked(*both_ways, static_cast<double>(both_ways->targets.size()));

  Workspace work{Matrix(nodes, options.dimensions), Matrix(nodes, options.dimensions)};
  const Stage starting{execution, "factorising"};
  start_spectrally(*both_ways, options.seed, work, starting);
  starting.report(1);

  const auto start_weight = static_cast<float>(std::pow(mean_degree / tuning::degree_of_equal_weight, 2));
  const TrainingReport report =
      refine(graph, walks, options, std::min(start_weight, tuning::heaviest_start), work, execution);

  const Stage smoothing{execution, "smoothing"};
  {
    const SparseMatrix transitions = transition_matrix(graph, tuning::self_weight, execution);
    const unsigned steps = smoothing_steps(mean_degree);
    for (unsigned step = 0; step < steps; ++step)
      work.multiply_by(transitions, smoothing.between(0, 0.6).part(step, steps));
  }
  normalize_rows(work.vectors, 1, execution);
  // Smoothing favours the few smoothest directions, and this gives the others back some of their weight.
  rescale_singular_values(work.vectors, tuning::singular_value_exponent, smoothing.between(0.6, 0.99));
  fill_from_neighbors(*both_ways, options.seed, work.vectors);
  normalize_rows(work.vectors, 1, execution);
  limit_mean(work.vectors, execution);
  normalize_rows(work.vectors, tuning::final_length, execution);
  smoothing.report(1);
  return {std::move(work.vectors), report};
}

}  // namespace n2v
