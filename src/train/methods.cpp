#include "train/methods.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/memory.hpp"
#include "walk/edge_corpus.hpp"
#include "walk/sequence_corpus.hpp"

namespace n2v {
namespace {

void require_training_memory(Node nodes, double sequence_length, double corpus_bytes,
                             const TrainingOptions& options, const Execution& execution) {
  const double bytes = Model::bytes_needed(nodes, options) + corpus_bytes +
                       training_bytes(nodes, sequence_length, options, execution.threads());
  require_memory(bytes, "Lower \"dimensions\", or use a graph with fewer nodes.");
}

void train_part(const Corpus& corpus, const TrainingOptions& options, Execution& execution, Trained& result) {
  Model& model = result.parts.emplace_back(corpus.node_count(), options, execution);
  const std::uint64_t steps_before = result.report.steps;
  result.report = train(corpus, options, model, execution);
  result.report.steps += steps_before;
}

double squared_length(std::span<const float> values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

// Where `extend` starts its walks: at the new nodes; on a directed graph also at a node that leads to
// each, since no walk from a sink meets anything; and at some old nodes, so that the negatives stand for
// the whole graph.
std::vector<Node> starts_around(const Graph& graph, std::span<const std::uint32_t> known_rows,
                                Random random) {
  std::vector<Node> starts;
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (known_rows[node] != no_vector || graph.degree(node) == 0) continue;
    starts.push_back(node);
  }
  if (graph.directed) {
    std::vector<bool> reached(graph.node_count());
    for (Node node = 0; node < graph.node_count(); ++node) {
      for (const Node next : graph.neighbors(node)) {
        if (known_rows[next] != no_vector || graph.degree(next) > 0 || reached[next]) continue;
        reached[next] = true;
        starts.push_back(node);
      }
    }
  }
  const std::size_t total = std::max<std::size_t>(starts.size() + starts.size() / 4, 100);
  while (starts.size() < total) starts.push_back(random.below(graph.node_count()));
  return starts;
}

// Starts each new node at the mean of the known nodes that it is linked with, in either direction.
void start_at_neighbors(const Graph& graph, const Vectors& known, std::span<const std::uint32_t> known_rows,
                        float scale, Model& model) {
  std::vector<std::pair<Node, std::uint32_t>> links;
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (const Node next : graph.neighbors(node)) {
      if (known_rows[node] == no_vector && known_rows[next] != no_vector)
        links.emplace_back(node, known_rows[next]);
      if (known_rows[node] != no_vector && known_rows[next] == no_vector)
        links.emplace_back(next, known_rows[node]);
    }
  }
  std::ranges::sort(links);
  std::vector<float> sum(known.dimensions);
  for (std::size_t index = 0, count = 1; index < links.size(); ++index, ++count) {
    const auto [node, row] = links[index];
    std::ranges::transform(sum, known.row(row), sum.begin(), std::plus());
    if (index + 1 < links.size() && links[index + 1].first == node) continue;
    model.assign(node, sum, scale / count, false);
    std::ranges::fill(sum, 0.0F);
    count = 0;
  }
}

}  // namespace

bool Trained::trained(Node node) const {
  return std::ranges::any_of(parts, [&](const Model& part) { return part.trained(node); });
}

void Trained::read(Node node, std::span<float> out) const {
  for (const Model& part : parts) {
    const auto values = out.first(part.dimensions());
    part.read(node, values);
    const float factor =
        unit_parts ? static_cast<float>(1 / std::sqrt(squared_length(values) + 1e-30)) : scale;
    for (float& value : values) value *= factor;
    out = out.subspan(values.size());
  }
}

Trained node2vec(const Graph& graph, const WalkOptions& walks, const TrainingOptions& options,
                 Execution& execution) {
  require_training_memory(graph.node_count(), walks.walk_length, Walker::bytes_needed(graph, walks.q),
                          options, execution);
  Trained result;
  train_part(WalkCorpus(graph, walks, options.seed, execution), options, execution, result);
  return result;
}

Trained word2vec(Sequences sequences, Node node_count, const TrainingOptions& options, Execution& execution) {
  const SequenceCorpus corpus(std::move(sequences), node_count, options.seed);
  require_training_memory(node_count, corpus.typical_length(), 0, options, execution);
  Trained result;
  train_part(corpus, options, execution, result);
  return result;
}

Trained line(const Graph& graph, LineOrder order, TrainingOptions options, Execution& execution) {
  if (graph.targets.empty()) throw Error(ErrorCode::invalid_input, "LINE needs a graph with edges.");
  require_training_memory(graph.node_count(), 2, EdgeCorpus::bytes_needed(graph), options, execution);
  const EdgeCorpus corpus(graph, options.seed);
  if (options.epochs == 0) {
    const double draws = std::max(1000.0 * graph.node_count(), 2e5);
    options.epochs = static_cast<std::uint32_t>(std::ceil(draws / static_cast<double>(corpus.size())));
  }
  options.window = 1;
  options.subsample = 0;

  Trained result{.unit_parts = order == LineOrder::both};
  const std::uint32_t dimensions = options.dimensions;
  const auto train_order = [&](bool first, std::uint32_t part_dimensions) {
    options.dimensions = part_dimensions;
    options.tied = first;
    options.forward_only = !first && graph.directed;
    train_part(corpus, options, execution, result);
  };
  if (order != LineOrder::second) train_order(true, order == LineOrder::both ? dimensions / 2 : dimensions);
  if (order != LineOrder::first)
    train_order(false, order == LineOrder::both ? (dimensions + 1) / 2 : dimensions);
  return result;
}

Trained extend(const Graph& graph, const Vectors& known, std::span<const std::uint32_t> known_rows,
               const WalkOptions& walks, TrainingOptions options, Execution& execution) {
  options.dimensions = known.dimensions;
  // New nodes start close to their place, where the full rate would add more noise than it removes.
  options.learning_rate /= 3;
  require_training_memory(graph.node_count(), walks.walk_length, Walker::bytes_needed(graph, walks.q),
                          options, execution);
  // Vectors from elsewhere come at any scale. The trainer is at home with lengths of about 3.
  double squares = 0;
  double count = 0;
  for (const std::uint32_t row : known_rows) {
    if (row == no_vector) continue;
    squares += squared_length(known.row(row));
    ++count;
  }
  Trained result{.scale =
                     squares > 0 && !options.tied ? static_cast<float>(std::sqrt(squares / count) / 3) : 1};
  Model& model = result.parts.emplace_back(graph.node_count(), options, execution);
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (known_rows[node] != no_vector)
      model.assign(node, known.row(known_rows[node]), 1 / result.scale, true);
  }
  start_at_neighbors(graph, known, known_rows, 1 / result.scale, model);
  const WalkCorpus corpus(graph, walks, options.seed, execution,
                          starts_around(graph, known_rows, Random(options.seed).fork(6)));
  result.report = train(corpus, options, model, execution);
  return result;
}

}  // namespace n2v
