#include "methods/extend.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/dense.hpp"
#include "methods/embed_tuning.hpp"
#include "methods/neighbor_means.hpp"
#include "methods/prepared_graph.hpp"
#include "methods/word2vec.hpp"
#include "runtime/streams.hpp"

namespace n2v {
namespace {

// New nodes start close to their place, where the full rate would add more noise than it removes.
constexpr double rate_share = 1.0 / 3;

// Vectors from elsewhere come at any scale, so they are brought to the typical length of the trainer's own.
constexpr double usual_length = 3;
constexpr double usual_tied_length = 1.5;

// Walks also start at old nodes, so that the negatives stand for the whole graph.
constexpr double old_starts_per_new = 0.25;
constexpr std::size_t least_starts = 100;

// The new nodes; on a directed graph also a node that leads to each new sink, since no walk from a sink
// meets anything; and some old nodes.
std::vector<Node> starts_around(const Graph& graph, const KnownVectors& known, Random random) {
  std::vector<Node> starts;
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (!known.has(node) && graph.degree(node) > 0) starts.push_back(node);
  }
  if (graph.directed) {
    std::vector<bool> reached(graph.node_count());
    for (Node node = 0; node < graph.node_count(); ++node) {
      for (const Node next : graph.neighbors(node)) {
        if (known.has(next) || graph.degree(next) > 0 || reached[next]) continue;
        reached[next] = true;
        starts.push_back(node);
      }
    }
  }
  const auto total =
      std::max(static_cast<std::size_t>(starts.size() * (1 + old_starts_per_new)), least_starts);
  while (starts.size() < total) starts.push_back(random.below(graph.node_count()));
  return starts;
}

// Trains the columns from `first_column` on, as many as the options have dimensions.
Embedded extend_columns(const Graph& graph, const KnownVectors& known, std::size_t first_column,
                        const WalkCorpus& corpus, const TrainingOptions& options, Execution& execution) {
  Matrix start(graph.node_count(), options.dimensions);
  double squares = 0;
  double count = 0;
  for (Node node = 0; node < graph.node_count(); ++node) {
    start.clear_row(node);
    if (!known.has(node)) continue;
    std::copy_n(&known.vectors.row(known.rows[node])[first_column], options.dimensions, start[node]);
    if (const double inverse = inverse_length(start.row(node)); inverse > 0)
      squares += 1 / (inverse * inverse);
    ++count;
  }
  fill_from_neighbors(graph, options.seed, start);
  const double length = options.tied ? usual_tied_length : usual_length;
  const auto scale = static_cast<float>(squares > 0 ? std::sqrt(squares / count) / length : 1);
  Model model(std::move(start), 1 / scale, 0, options, execution);
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (known.has(node)) model.fix(node);
  }
  const TrainingReport report = train(corpus, options, model, execution);
  return {std::move(model).into_vectors(execution, scale), report};
}

}  // namespace

Embedded extend(const Graph& graph, const KnownVectors& known, std::optional<LineOrder> line_order,
                const WalkOptions& walks, TrainingOptions options, Execution& execution) {
  options.dimensions = known.vectors.dimensions;
  options.learning_rate *= rate_share;
  const double corpus_bytes = Walker::bytes_needed(graph, walks);
  const double half_bytes = line_order ? line_extra_bytes(graph, *line_order, options) : 0;
  require_training_memory(graph.node_count(), walks.walk_length, corpus_bytes + half_bytes, options,
                          execution);
  WalkCorpus corpus(graph, walks, options.seed, execution,
                    starts_around(graph, known, random_stream(options.seed, Stream::extra_starts)));
  if (!options.epochs) corpus.make_up_for_dead_ends(execution);
  const auto train_part = [&](std::size_t first_column, const TrainingOptions& part) {
    return extend_columns(graph, known, first_column, corpus, part, execution);
  };
  return line_order ? train_line_parts(graph, *line_order, options, train_part) : train_part(0, options);
}

Embedded extend_smoothed(const Graph& given, const KnownVectors& known, bool one_way,
                         const WalkOptions& walks, const TrainingOptions& options, Execution& execution) {
  const PreparedGraph graph(given, one_way);
  Embedded result = extend(*graph, known, {}, walks, options, execution);
  std::vector<Node> added;
  float length = 1;
  for (Node node = 0; node < graph->node_count(); ++node) {
    if (!known.has(node))
      added.push_back(node);
    else
      length = 1 / inverse_length(known.vectors.row(known.rows[node]));
  }
  Vectors means = zero_vectors(added.size(), known.vectors.dimensions);
  for (std::size_t index = 0; index < added.size(); ++index) {
    const Node node = added[index];
    const auto mean = writable_row(means, index);
    add_scaled(mean, tuning::self_weight, result.vectors.row(node));
    for (EdgeIndex edge = graph->offsets[node]; edge < graph->offsets[node + 1]; ++edge) {
      add_scaled(mean, static_cast<float>(graph->weight(edge)), result.vectors.row(graph->targets[edge]));
    }
    scale(mean, length * inverse_length(mean));
  }
  for (std::size_t index = 0; index < added.size(); ++index)
    std::ranges::copy(means.row(index), result.vectors[added[index]]);
  return result;
}

}  // namespace n2v
