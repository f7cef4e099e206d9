#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "graphs.hpp"
#include "train/methods.hpp"

using namespace n2v;
using namespace n2v::test;

namespace {

// Sixty nodes in a directed ring with chords, and one node with no edge.
Graph ring() {
  std::vector<Edge> edges;
  for (Node node = 0; node < 60; ++node) {
    edges.push_back({node, (node + 1) % 60, 2});
    edges.push_back({node, node * 7 % 60, 1});
  }
  return make_graph(61, edges, true);
}

std::vector<float> values_of(const Trained& trained, std::size_t dimensions) {
  std::vector<float> values(trained.node_count() * dimensions);
  for (Node node = 0; node < trained.node_count(); ++node) {
    trained.read(node, std::span(values).subspan(node * dimensions, dimensions));
  }
  return values;
}

}  // namespace

TEST_CASE("every mode learns, and gives the same bits on any number of threads", "[threads]") {
  const TrainingOptions options{
      .dimensions = 5,
      .window = 3,
      .epochs = 1,
      .subsample = 0,
      .architecture = GENERATE(Architecture::skip_gram, Architecture::cbow),
      .objective = GENERATE(Objective::negative_sampling, Objective::hierarchical_softmax)};
  const Graph graph = ring();
  const auto run = [&](unsigned threads) {
    Execution execution(threads);
    const Trained trained = node2vec(graph, {0.5, 2, 20, 10}, options, execution);
    CHECK(trained.report.steps == 60 * 20 * 10 + 10);
    CHECK(trained.report.loss < 0.69);
    CHECK_FALSE(trained.trained(60));
    return values_of(trained, 5);
  };
  const std::vector<float> alone = run(1);
  CHECK(run(3) == alone);
  CHECK(run(8) == alone);
}

TEST_CASE("LINE's two halves have unit length", "[threads]") {
  Execution execution(2);
  const std::vector<float> values =
      values_of(line(ring(), LineOrder::both, {.dimensions = 5, .epochs = 20}, execution), 5);
  CHECK(std::abs(std::hypot(values[0], values[1]) - 1) < 1e-5);
  CHECK(std::abs(std::hypot(values[2], values[3], values[4]) - 1) < 1e-5);
}

TEST_CASE("extending moves the new nodes only", "[threads]") {
  Vectors known{2, std::vector<float>(2 * 50, 3 / std::sqrt(2.0F))};
  std::vector<std::uint32_t> rows(61, no_vector);
  for (Node node = 0; node < 50; ++node) rows[node] = node;
  Execution execution(2);
  const Trained trained = extend(ring(), known, rows, {1, 1, 10, 2}, {.epochs = 1}, execution);
  const std::vector<float> values = values_of(trained, 2);
  for (Node at = 0; at < 100; ++at) CHECK(std::abs(values[at] - known.values[at]) < 1e-3);
  for (Node node = 50; node < 61; ++node) CHECK(trained.trained(node) == (node < 60));
}

TEST_CASE("training stops when the observer says so", "[threads]") {
  Execution execution(2, [](const Progress& progress) { return progress.phase != "training"; });
  CHECK_THROWS_AS(node2vec(ring(), {}, {.dimensions = 2, .epochs = 1'000'000}, execution), Cancelled);
}
