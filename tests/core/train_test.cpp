#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numeric>

#include "graphs.hpp"
#include "methods/extend.hpp"
#include "methods/line.hpp"
#include "methods/node2vec.hpp"
#include "training.hpp"

using namespace n2v;
using namespace n2v::test;

namespace {

constexpr Node linked = 48;
constexpr Node groups = 4;

// Node n is in clique n % groups, and the cliques are joined in a path. A last node has no edge.
Graph cliques() {
  std::vector<Edge> edges;
  for (Node node = 0; node < linked; ++node) {
    for (Node other = node % groups; other < node; other += groups) edges.push_back({node, other, 2});
    if (node + 1 < groups) edges.push_back({node, node + 1, 1});
  }
  return make_graph(linked + 1, edges);
}

std::vector<float> values_of(const Matrix& vectors) {
  return {vectors[0], vectors[0] + vectors.rows() * vectors.stride()};
}

double product(std::span<const float> a, std::span<const float> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// The share of the nodes whose most similar node is in their own clique. Chance gives about a quarter.
double purity(const Matrix& vectors) {
  double hits = 0;
  for (Node node = 0; node < linked; ++node) {
    std::pair<double, Node> best{-HUGE_VAL, 0};
    for (Node other = 0; other < linked; ++other) {
      const auto row = vectors.row(other);
      if (other != node)
        best = std::max(best, {product(vectors.row(node), row) / std::sqrt(product(row, row)), other});
    }
    hits += best.second % groups == node % groups;
  }
  return hits / linked;
}

}  // namespace

TEST_CASE("every mode learns, and gives the same bits on any number of threads", "[threads]") {
  TrainingOptions options = small_training();
  options.architecture = GENERATE(Architecture::skip_gram, Architecture::cbow);
  options.objective = GENERATE(ObjectiveKind::negative_sampling, ObjectiveKind::hierarchical_softmax);
  const Graph graph = cliques();
  const auto run = [&](unsigned threads, std::uint64_t seed) {
    Execution execution(threads);
    options.seed = seed;
    const auto [vectors, report] = node2vec(graph, {0.5, 2, 20, 20}, options, execution);
    CHECK(report.value_or(TrainingReport{}).steps == linked * 20 * 20 + 20);
    CHECK(purity(vectors) > 0.9);
    CHECK(product(vectors.row(linked), vectors.row(linked)) == 0);
    return values_of(vectors);
  };
  const std::vector<float> alone = run(1, 1);
  CHECK(run(3, 1) == alone);
  CHECK(run(8, 1) == alone);
  CHECK(run(2, 2) != alone);
}

TEST_CASE("LINE learns, and its two halves have unit length", "[threads]") {
  TrainingOptions options = small_training();
  options.dimensions = 9;
  options.epochs = 60;
  options.seed = GENERATE(1, 2);
  Execution execution(2);
  const Matrix vectors = line(cliques(), LineOrder::both, options, execution).vectors;
  CHECK(purity(vectors) > 0.9);
  for (const auto half : {vectors.row(0).first(4), vectors.row(0).last(5)})
    CHECK(std::abs(product(half, half) - 1) < 1e-5);
}

TEST_CASE("extending moves the new nodes only, each to its own clique", "[threads]") {
  // The cliques' first nodes are known, and their last ones are new.
  constexpr Node old = linked - groups;
  Vectors known{groups, std::vector<float>(groups * old)};
  std::vector<std::uint32_t> rows(linked + 1, no_vector);
  for (Node node = 0; node < old; ++node) {
    rows[node] = node;
    known.values[node * groups + node % groups] = 3;
  }
  TrainingOptions options = small_training();
  options.seed = GENERATE(1, 2);
  Execution execution(2);
  const Matrix vectors = extend(cliques(), {known, rows}, {}, {1, 1, 20, 10}, options, execution).vectors;
  for (Node node = 0; node < linked; ++node) {
    // A new node starts at the mean of its neighbours, which is its clique's vector.
    double moved = 0;
    for (Node at = 0; at < groups; ++at) moved += std::abs(vectors[node][at] - known.row(node % groups)[at]);
    CHECK((moved > 0.01) == (node >= old));
  }
  CHECK(purity(vectors) == 1);
  CHECK(product(vectors.row(linked), vectors.row(linked)) == 0);
}

TEST_CASE("training stops when the observer says so", "[threads]") {
  Execution execution(2, [](const Progress& progress) { return progress.phase != "training"; });
  TrainingOptions options = small_training();
  options.epochs = 1'000'000;
  CHECK_THROWS_AS(node2vec(cliques(), {1, 1, 80, 10}, options, execution), Cancelled);
}
