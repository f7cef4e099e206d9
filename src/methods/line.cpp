#include "methods/line.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "methods/neighbor_means.hpp"
#include "methods/word2vec.hpp"
#include "walk/edge_corpus.hpp"

namespace n2v {
namespace {

// Without `epochs`, LINE draws this many edges for each node, and at least `least_draws` in all.
constexpr double draws_per_node = 1000;
constexpr double least_draws = 2e5;

TrainingOptions options_for(LineOrder order, bool directed, TrainingOptions options) {
  options.tied = order == LineOrder::first && options.objective == ObjectiveKind::negative_sampling;
  options.forward_only =
      order == LineOrder::second && directed && options.architecture == Architecture::skip_gram;
  return options;
}

// Copies each row of `part`, scaled to length 1, into the columns of `whole` from `first` on.
void place_normalized(const Matrix& part, std::size_t first, Matrix& whole) {
  for (std::size_t row = 0; row < part.rows(); ++row) {
    const auto values = part.row(row);
    const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    const float factor = squares > 0 ? static_cast<float>(1 / std::sqrt(squares)) : 0;
    std::ranges::transform(values, whole[row] + first, [&](float value) { return value * factor; });
  }
}

}  // namespace

Embedded line(const Graph& graph, LineOrder order, TrainingOptions options, Execution& execution) {
  if (graph.targets.empty()) throw Error(ErrorCode::invalid_input, "LINE needs a graph with edges.");
  options.window = 1;
  options.subsample = 0;
  options.architecture = Architecture::skip_gram;
  options.objective = ObjectiveKind::negative_sampling;
  const Node nodes = graph.node_count();
  require_training_memory(nodes, 2, EdgeCorpus::bytes_needed(graph) + line_extra_bytes(graph, order, options),
                          options, execution);
  const EdgeCorpus corpus(graph, options.seed);
  if (!options.epochs) {
    const double draws = std::max(draws_per_node * nodes, least_draws);
    options.epochs = static_cast<std::uint32_t>(std::ceil(draws / static_cast<double>(corpus.size())));
  }
  return train_line_parts(graph, order, options, [&](std::size_t, const TrainingOptions& part) {
    Embedded trained = train_afresh(corpus, part, execution);
    fill_from_neighbors(graph, options.seed, trained.vectors);
    return trained;
  });
}

double line_extra_bytes(const Graph& graph, LineOrder order, const TrainingOptions& options) {
  return order == LineOrder::both ? Matrix::bytes_needed(graph.node_count(), (options.dimensions + 1) / 2)
                                  : 0;
}

Embedded train_line_parts(const Graph& graph, LineOrder order, const TrainingOptions& options,
                          const TrainPart& train_part) {
  if (order != LineOrder::both) return train_part(0, options_for(order, graph.directed, options));
  const Node nodes = graph.node_count();
  const std::uint32_t dimensions = options.dimensions;
  Matrix vectors(nodes, dimensions);
  for (Node node = 0; node < nodes; ++node) vectors.clear_row(node);
  TrainingReport report;
  for (const LineOrder half : {LineOrder::first, LineOrder::second}) {
    const std::uint32_t first_column = half == LineOrder::first ? 0 : dimensions / 2;
    TrainingOptions half_options = options_for(half, graph.directed, options);
    half_options.dimensions = half == LineOrder::first ? dimensions / 2 : dimensions - first_column;
    const Embedded part = train_part(first_column, half_options);
    place_normalized(part.vectors, first_column, vectors);
    const TrainingReport last = part.training.value_or(TrainingReport{});
    report = {last.epochs, report.steps + last.steps, last.loss, last.walks_added};
  }
  return {std::move(vectors), report};
}

}  // namespace n2v
