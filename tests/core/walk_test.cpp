#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numeric>
#include <set>

#include "graphs.hpp"
#include "runtime/permutation.hpp"
#include "statistics.hpp"
#include "walk/edge_corpus.hpp"
#include "walk/walk_corpus.hpp"

using namespace n2v;
using namespace n2v::test;

namespace {

Sequences all_walks(const Graph& graph, const WalkOptions& options) {
  Execution execution;
  const WalkCorpus corpus(graph, options, 7, execution);
  Sequences walks;
  corpus.generate(0, corpus.size(), walks);
  return walks;
}

// Low numbers are hubs, so that steps between rows of very different lengths occur.
Graph random_graph(Random& random, Node nodes, bool weighted, bool directed) {
  std::vector<Edge> edges{{0, 0}, {nodes - 1, nodes - 1}};
  for (Node count = 0; count < 3 * nodes; ++count) {
    Edge edge{random.below(1 + random.below(1 + random.below(nodes))), random.below(nodes)};
    if (random.below(2) == 0) std::swap(edge.source, edge.target);
    if (weighted) edge.weight = std::exp(4 * random.uniform());
    edges.push_back(edge);
  }
  return make_graph(nodes, edges, directed);
}

// The weight of each next node, straight from the paper. A first step has no `previous`.
std::vector<double> closed_form(const Graph& graph, std::optional<Node> previous, Node current, double p,
                                double q) {
  std::vector<double> weights(graph.node_count());
  for (std::uint32_t edge = graph.offsets[current]; edge < graph.offsets[current + 1]; ++edge) {
    const Node next = graph.targets[edge];
    const double bias = !previous                         ? 1
                        : next == *previous               ? 1 / p
                        : graph.has_edge(*previous, next) ? 1
                                                          : 1 / q;
    weights[next] = graph.weight(edge) * bias;
  }
  return weights;
}

// The share of walks that begin with `prefix` and go on to `next`.
double share_after(const Sequences& walks, const std::vector<Node>& prefix, Node next) {
  double matching = 0;
  double continuing = 0;
  for (std::uint32_t index = 0; index < walks.size(); ++index) {
    const auto walk = walks[index];
    if (walk.size() <= prefix.size() || !std::ranges::equal(walk.first(prefix.size()), prefix)) continue;
    ++matching;
    continuing += walk[prefix.size()] == next;
  }
  return continuing / matching;
}

}  // namespace

TEST_CASE("steps follow the closed form") {
  const bool weighted = GENERATE(false, true);
  const bool directed = GENERATE(false, true);
  const double p = GENERATE(1e-6, 0.25, 1.0, 4.0, 1e6);
  const double q = GENERATE(1e-6, 0.25, 1.0, 4.0, 1e6);
  CAPTURE(weighted, directed, p, q);
  Random random(std::bit_cast<std::uint64_t>(p * 3 + q) + weighted + 2 * directed);
  const Graph graph = random_graph(random, 16, weighted, directed);
  const Sequences walks = all_walks(graph, {p, q, 5, 1200});

  std::map<std::pair<std::optional<Node>, Node>, std::vector<double>> counts;
  bool ended_early = false;
  for (std::uint32_t index = 0; index < walks.size(); ++index) {
    const auto walk = walks[index];
    ended_early = ended_early || (walk.size() < 5 && graph.degree(walk.back()) > 0);
    for (std::size_t at = 1; at < walk.size(); ++at) {
      auto& row = counts[{at > 1 ? std::optional(walk[at - 2]) : std::nullopt, walk[at - 1]}];
      row.resize(graph.node_count());
      ++row[walk[at]];
    }
  }
  ChiSquared test;
  for (const auto& [state, row] : counts) test.add(row, closed_form(graph, state.first, state.second, p, q));
  CHECK_FALSE(ended_early);
  CHECK(test.freedom > 20);
  CHECK(test.impossible == 0);
  CHECK(test.z() < 4);
}

TEST_CASE("steps between rows too long to remember follow the closed form") {
  const bool weighted = GENERATE(false, true);
  const double q = GENERATE(0.25, 8.0);
  CAPTURE(weighted, q);
  // Two linked hubs, with rows of 81 and 121 nodes, of which they share 40.
  Random random(3);
  std::vector<Edge> edges{{0, 1, weighted ? 30.0 : 1}};
  for (Node leaf = 2; leaf < 162; ++leaf) {
    if (leaf < 82) edges.push_back({0, leaf, weighted ? 1 + random.uniform() : 1});
    if (leaf >= 42) edges.push_back({1, leaf, weighted ? 1 + random.uniform() : 1});
  }
  const Graph graph = make_graph(162, edges, false);
  Execution execution;
  const WalkCorpus corpus(graph, {0.5, q, 3, weighted ? 20'000U : 200'000U}, 7, execution, {0, 1});
  Sequences walks;
  corpus.generate(0, corpus.size(), walks);

  std::vector counts(2, std::vector<double>(162));
  for (std::uint32_t index = 0; index < walks.size(); ++index) {
    if (walks[index][1] < 2) ++counts[walks[index][0]][walks[index][2]];
  }
  ChiSquared test;
  for (const Node hub : {0, 1}) test.add(counts[hub], closed_form(graph, hub, 1 - hub, 0.5, q));
  CHECK(test.freedom > 50);
  CHECK(test.impossible == 0);
  CHECK(test.z() < 4);
}

TEST_CASE("a directed walk stops at a sink") {
  const Sequences walks = all_walks(make_graph(3, {{0, 1}, {1, 2}}, true), {1, 1, 80, 10});
  std::multiset<std::vector<Node>> found;
  for (std::uint32_t index = 0; index < walks.size(); ++index)
    found.emplace(walks[index].begin(), walks[index].end());
  CHECK(found.count({0, 1, 2}) == 10);
  CHECK(found.count({1, 2}) == 10);
  CHECK(found.count({2}) == 10);
}

TEST_CASE("the first step follows the weights") {
  const Sequences walks = all_walks(make_graph(3, {{0, 1, 9}, {0, 2, 1}}, true), {0.25, 4, 2, 20'000});
  CHECK(share_after(walks, {0}, 1) == Catch::Approx(0.9).margin(0.01));
}

TEST_CASE("on a directed graph, x is near t when the edge leads from t to x") {
  enum : Node { t, v, x, y };
  const Sequences walks = all_walks(make_graph(4, {{t, v}, {t, x}, {v, x}, {v, y}}, true), {1, 4, 3, 40'000});
  CHECK(share_after(walks, {t, v}, x) == Catch::Approx(0.8).margin(0.01));
}

TEST_CASE("each pass starts once at every node, and a walk depends on its number alone") {
  Random random(1);
  const Graph graph = random_graph(random, 50, true, true);
  Execution execution;
  const WalkCorpus corpus(graph, {0.5, 2, 9, 2}, 3, execution);
  Sequences together;
  Sequences singly;
  corpus.generate(0, 100, together);
  std::set<Node> starts;
  for (std::uint32_t number = 0; number < 100; ++number) {
    corpus.generate(number, 1, singly);
    if (number >= 50) starts.insert(singly[number].front());
  }
  CHECK(together.nodes == singly.nodes);
  CHECK(together.offsets == singly.offsets);
  CHECK(starts.size() == 50);
}

TEST_CASE("an alias table holds its weights exactly, at any scale") {
  Random random(GENERATE(1, 2, 3));
  const double spread = GENERATE(0.0, 3.0, 600.0);
  std::vector<double> weights(1 + random.below(40));
  for (double& weight : weights) weight = std::exp(spread * (2 * random.uniform() - 1));
  std::vector<AliasCell> cells(weights.size());
  build_alias(weights, cells);
  std::vector<double> chances(weights.size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    chances[index] += cells[index].keep * 0x1p-32 / cells.size();
    chances[cells[index].alias] += (1 - cells[index].keep * 0x1p-32) / cells.size();
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (std::size_t index = 0; index < cells.size(); ++index) {
    CHECK(chances[index] == Catch::Approx(weights[index] / total).margin(1e-8));
  }
}

TEST_CASE("the edge set agrees with the rows") {
  Random random(5);
  const Graph graph = random_graph(random, 200, false, GENERATE(false, true));
  Execution execution(2);
  const EdgeSet edges(graph, execution);
  int disagreements = 0;
  for (Node source = 0; source < 200; ++source) {
    for (Node target = 0; target < 200; ++target) {
      disagreements += edges.row(source).contains(target) != graph.has_edge(source, target);
    }
  }
  CHECK(disagreements == 0);
}

TEST_CASE("a permutation gives each index once") {
  const std::uint32_t size = GENERATE(1, 2, 3, 16, 17, 1000);
  const Permutation order(size, Random(size));
  std::set<std::uint32_t> seen;
  for (std::uint32_t index = 0; index < size; ++index) seen.insert(order[index]);
  CHECK(seen.size() == size);
  CHECK(*seen.rbegin() == size - 1);
}

TEST_CASE("LINE draws edges in proportion to their weight") {
  const Graph graph = make_graph(4, {{0, 1, 6}, {0, 2, 3}, {2, 3, 1}}, true);
  Sequences edges;
  EdgeCorpus(graph, 1).generate(0, 20'000, edges);
  std::vector<double> counts(4);
  for (std::uint32_t index = 0; index < edges.size(); ++index) ++counts[edges[index][1]];
  ChiSquared test;
  test.add(counts, std::vector<double>{0, 6, 3, 1});
  CHECK(test.impossible == 0);
  CHECK(test.z() < 4);
}
