#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <set>

#include "analysis/links/link_scores.hpp"
#include "analysis/links/sides.hpp"
#include "link_graphs.hpp"
#include "points.hpp"

using namespace n2v;
using Catch::Matchers::ContainsSubstring;
using test::linked;
using test::make_graph;
using test::random_graph;

namespace {

// The lowest node of each node's component.
std::vector<Node> components(const Graph& graph) {
  std::vector<Node> lowest = all_rows(graph.node_count());
  for (Node pass = 0; pass < graph.node_count(); ++pass) {
    for (Node a = 0; a < graph.node_count(); ++a) {
      for (const Node b : graph.neighbors(a)) lowest[a] = lowest[b] = std::min(lowest[a], lowest[b]);
    }
  }
  return lowest;
}

template <class Score>
double auc_by_all_comparisons(const LinkExamples& examples, Score score) {
  double wins = 0, games = 0;
  for (const Pair edge : test_part(examples.edges)) {
    const float own = score(edge);
    for (const Pair non_edge : test_part(examples.non_edges)) {
      const float other = score(non_edge);
      wins += own == other ? 0.5 : own > other;
      ++games;
    }
  }
  return wins / games;
}

}  // namespace

TEST_CASE("hiding edges keeps the components, and draws true non-edges") {
  const bool two_sided = GENERATE(false, true);
  const Graph graph = random_graph(GENERATE(30, 150), 220, GENERATE(false, true), two_sided);
  Execution execution;
  const LinkSplit split = hide_edges(graph, GENERATE(0.2, 0.99), Random(1), {execution, ""});
  CHECK(components(split.remaining) == components(graph));
  CHECK(split.bipartite == two_sided);

  std::set<std::pair<Node, Node>> hidden, non_edges;
  for (const auto& [a, b] : split.examples.edges) {
    REQUIRE(hidden.insert(std::minmax(a, b)).second);
    REQUIRE((a != b && linked(graph, a, b)));
  }
  std::vector<test::Edge> kept;
  for (Node a = 0; a < graph.node_count(); ++a) {
    for (std::uint32_t edge = graph.offsets[a]; edge < graph.offsets[a + 1]; ++edge) {
      const Node b = graph.targets[edge];
      if (!hidden.contains(std::minmax(a, b))) kept.push_back({a, b, graph.weights[edge]});
    }
  }
  const Graph expected = make_graph(graph.node_count(), kept, true);
  CHECK(split.remaining.offsets == expected.offsets);
  CHECK(split.remaining.targets == expected.targets);
  CHECK(split.remaining.weights == expected.weights);
  for (const auto& [a, b] : split.examples.non_edges) {
    REQUIRE(non_edges.insert(std::minmax(a, b)).second);
    REQUIRE((a != b && !linked(graph, a, b) && std::max(a, b) < graph.node_count() - 1));
    if (two_sided) REQUIRE(a % 2 != b % 2);
  }
}

TEST_CASE("a tree and a complete graph cannot be evaluated") {
  Execution execution;
  const auto hide = [&](const std::vector<test::Edge>& edges) {
    hide_edges(make_graph(4, edges), 0.5, Random(1), {execution, ""});
  };
  CHECK_THROWS_WITH(hide({{0, 1}, {1, 2}, {1, 3}}), ContainsSubstring("tree"));
  CHECK_THROWS_WITH(hide({{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}), ContainsSubstring("complete"));
}

TEST_CASE("the baselines' AUCs are those of their definitions", "[threads]") {
  Execution execution(2);
  const LinkSplit split =
      hide_edges(random_graph(40, 200, GENERATE(false, true), false), 0.3, Random(1), {execution, ""});
  const auto adjacent = [&](Node a, Node b) { return a != b && linked(split.remaining, a, b); };
  const std::vector<Node> nodes = all_rows(40);
  const auto degree = [&](Node a) {
    return std::ranges::count_if(nodes, [&](Node b) { return adjacent(a, b); });
  };
  const auto over_shared = [&](auto weight) {
    return auc_by_all_comparisons(split.examples, [&](Pair pair) {
      double sum = 0;
      for (const Node node : nodes)
        sum += adjacent(pair.a, node) && adjacent(pair.b, node) ? weight(node) : 0;
      return sum;
    });
  };
  const Baselines found = baseline_aucs(split, {execution, ""});
  const auto product = [&](Pair pair) { return degree(pair.a) * degree(pair.b); };
  CHECK(std::abs(found.common_neighbors - over_shared([](Node) { return 1.0; })) < 1e-9);
  CHECK(std::abs(found.adamic_adar - over_shared([&](Node node) { return 1 / std::log(degree(node)); })) <
        1e-9);
  CHECK(std::abs(found.preferential_attachment - auc_by_all_comparisons(split.examples, product)) < 1e-9);
}

TEST_CASE("the link classifier is not scored on the pairs that it was fitted on") {
  // With more features than examples it fits random labels perfectly, and can know nothing of other pairs.
  LinkExamples examples;
  for (Node node = 0; node < 800; node += 4) {
    examples.edges.push_back({node, node + 1});
    examples.non_edges.push_back({node + 2, node + 3});
  }
  Execution execution;
  const double found =
      link_auc(test::blobs(800, 300, 800, 1), examples, EdgeOperator::hadamard, {execution, ""});
  CHECK(std::abs(found - 0.5) < 0.12);
}

TEST_CASE("sides are found when they cannot be chance") {
  Graph graph = random_graph(30, 150, GENERATE(false, true), true);
  graph.sides.clear();
  const auto sides = sides_of(graph);
  REQUIRE(sides.size() == 30);
  for (Node node = 0; node < 29; ++node) CHECK(sides[node] == node % 2);
  CHECK(sides_of(random_graph(30, 150, graph.directed, false)).empty());
  CHECK(sides_of(make_graph(4, {{0, 1}, {2, 1}, {2, 3}, {0, 3}}, graph.directed)).empty());
}
