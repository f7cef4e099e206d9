#include "methods/extend.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "methods/word2vec.hpp"
#include "runtime/streams.hpp"

namespace n2v {
namespace {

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

Embedded extend(const Graph& graph, const Vectors& known, std::span<const std::uint32_t> known_rows,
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
  const float scale = squares > 0 && !options.tied ? static_cast<float>(std::sqrt(squares / count) / 3) : 1;
  Model model(graph.node_count(), options, execution);
  for (Node node = 0; node < graph.node_count(); ++node) {
    if (known_rows[node] != no_vector) model.assign(node, known.row(known_rows[node]), 1 / scale, true);
  }
  start_at_neighbors(graph, known, known_rows, 1 / scale, model);
  const WalkCorpus corpus(
      graph, walks, options.seed, execution,
      starts_around(graph, known_rows, random_stream(options.seed, Stream::extra_starts)));
  const TrainingReport report = train(corpus, options, model, execution);
  return {std::move(model).into_vectors(execution, scale), report};
}

}  // namespace n2v
