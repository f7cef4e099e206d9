#include "analysis/links/suggest.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <set>

#include "analysis/links/choice_model.hpp"
#include "analysis/links/classical.hpp"
#include "analysis/links/link_split.hpp"
#include "link_graphs.hpp"
#include "points.hpp"

using namespace n2v;
using test::linked;
using test::make_graph;
using test::random_graph;

namespace {

Suggestions suggest(const Graph& graph, const Vectors& vectors, const LinkRequest& request,
                    unsigned threads = 3) {
  Execution execution(threads);
  const std::vector<float> inverses = inverse_lengths(vectors);
  Ranker ranker(graph, {vectors, inverses, {}}, fitting_stage(execution));
  return suggest_links(ranker, request, execution);
}

Graph graph_with_hubs(Node nodes, std::size_t count, bool directed) {
  Random random(4);
  std::vector<test::Edge> edges(count);
  for (test::Edge& edge : edges)
    edge = {random.below(1 + random.below(1 + random.below(nodes))), random.below(nodes)};
  return make_graph(nodes, edges, directed);
}

LinkGraph link_graph(const Graph& graph) {
  Execution execution;
  return {graph, {execution, ""}};
}

std::vector<float> features_of(const LinkGraph& graph, const Source& source, Node target) {
  std::vector<float> features(graph.views().size() * Neighborhood::feature_count);
  for (std::size_t at = 0; const View& view : graph.views()) {
    Neighborhood neighborhood(view, graph.node_count());
    neighborhood.explore(source);
    neighborhood.describe(target, &features[at++ * Neighborhood::feature_count]);
  }
  return features;
}

}  // namespace

TEST_CASE("asked for everything, suggestions are each missing edge once", "[threads]") {
  const bool two_sided = GENERATE(false, true);
  const Graph graph = random_graph(40, 120, GENERATE(false, true), two_sided);
  Vectors vectors = test::blobs(40, 4, 40, 0);
  scale(writable_row(vectors, 9), 0);
  const Node from = GENERATE(no_row, Node{4}, Node{5});
  const bool whole = from == no_row;
  LinkRequest request{whole ? Asker::graph : Asker::listed, {from}, {}, 5000};
  if (GENERATE(false, true)) {
    for (Node node = 0; node < 40; ++node) request.allowed.push_back(node % 3 == 0);
  }
  const auto key = [&](Node a, Node b) { return graph.directed || a < b ? a * 40 + b : b * 40 + a; };
  std::set<Node> expected;
  for (Node a = 0; a < 40; ++a) {
    for (Node b = 0; b < 40; ++b) {
      if (a == b || a == 9 || b == 9 || graph.has_edge(a, b) || (!whole && a != from)) continue;
      if (two_sided && (a % 2 == b % 2 || linked(graph, a, b) || (whole && a % 2 == 1))) continue;
      if (request.allowed.empty() || b % 3 == 0) expected.insert(key(a, b));
    }
  }
  const Suggestions found = suggest(graph, vectors, request);
  std::vector<Node> keys(found.sources.size());
  std::ranges::transform(found.sources, found.targets, keys.begin(), key);
  std::ranges::sort(keys);
  CHECK(std::ranges::equal(keys, expected));
  CHECK(std::ranges::is_sorted(found.scores, std::greater()));
}

TEST_CASE("passing over sources of low degree loses none of the best links", "[threads]") {
  const Graph graph = graph_with_hubs(150, 900, GENERATE(false, true));
  const Vectors vectors = test::blobs(150, 6, 20, 1);
  const Suggestions all = suggest(graph, vectors, {Asker::graph, {}, {}, 150 * 150}, 1);
  const Suggestions few = suggest(graph, vectors, {Asker::graph, {}, {}, 25});
  CHECK(std::ranges::equal(few.sources, std::span(all.sources).first(25)));
  CHECK(std::ranges::equal(few.targets, std::span(all.targets).first(25)));
  CHECK(std::ranges::equal(few.scores, std::span(all.scores).first(25)));
}

TEST_CASE("a glance at each source finds the sure links among nodes of low degree", "[threads]") {
  // Beside a random graph of higher degrees lie cliques of six, each short of the edge between its first two.
  constexpr Node crowd = 6000, cliques = 20, size = 6;
  Random random(1);
  std::vector<test::Edge> edges(6 * crowd);
  for (test::Edge& edge : edges) edge = {random.below(crowd), random.below(crowd)};
  for (Node first = crowd; first < crowd + cliques * size; first += size) {
    for (Node b = 2; b < size; ++b) {
      for (Node a = 0; a < b; ++a) edges.push_back({first + a, first + b});
    }
  }
  const Graph graph = make_graph(crowd + cliques * size, edges);
  const Vectors vectors = test::blobs(graph.node_count(), 4, 1, 0);
  const Suggestions found = suggest(graph, vectors, {Asker::graph, {}, {}, cliques});
  CHECK(std::ranges::count_if(found.sources, [](Node source) { return source >= crowd; }) == cliques);
  CHECK(found.sources == suggest(graph, vectors, {Asker::graph, {}, {}, cliques}, 1).sources);
}

TEST_CASE("a hidden tie leaves no trace in its own features") {
  const bool directed = GENERATE(false, true);
  const Graph graph = graph_with_hubs(40, 300, directed);
  const LinkGraph whole = link_graph(graph);
  for (const Node source : {0, 3, 11}) {
    for (const Tie tie : whole.outgoing().of(source)) {
      std::vector<test::Edge> rest;
      for (Node a = 0; a < 40; ++a) {
        for (const Node b : graph.neighbors(a)) {
          const bool hidden = (a == source && b == tie.node) || (!directed && b == source && a == tie.node);
          if (!hidden) rest.push_back({a, b});
        }
      }
      if (directed && graph.has_edge(tie.node, source)) continue;
      const auto masked = features_of(whole, {source, {}, {&tie, 1}}, tie.node);
      const auto removed =
          features_of(link_graph(make_graph(40, rest, directed)), {source, {}, {}}, tie.node);
      for (std::size_t at = 0; at < masked.size(); ++at) REQUIRE(std::abs(masked[at] - removed[at]) < 1e-3);
    }
  }
}

TEST_CASE("the regression on two peers reaches its closed form") {
  // Node 0 has ties to 3 and 4. Its peers are 1, with ties to 3, 4 and 5, and 2, with ties to 4 and 6.
  const LinkGraph graph = link_graph(make_graph(7, {{0, 3}, {0, 4}, {1, 3}, {1, 4}, {1, 5}, {2, 4}, {2, 6}}));
  Neighborhood neighborhood(graph.views()[0], 7);
  neighborhood.explore({0, {}, {}});
  const auto predicted = [&](Node node) {
    return neighborhood.predicted(*std::ranges::find(neighborhood.reached(), node, &Evidence::node),
                                  regression_steps - 1);
  };
  // With a penalty of 32: (35 1; 1 34) c = (2; 1).
  CHECK(std::abs(predicted(5) - 67.0 / 1189) < 1e-6);
  CHECK(std::abs(predicted(6) - 33.0 / 1189) < 1e-6);
}

TEST_CASE("a choice model finds the weights that made its choices", "[threads]") {
  const std::vector<float> truth{1.5F, -1, 0, 0.5F};
  Random random(1);
  std::vector<Choice> choices(300, {zero_vectors(8, 4), {}});
  for (Choice& choice : choices) {
    for (float& value : choice.table.values) value = static_cast<float>(2 * random.uniform());
    choice_chances(choice.table, 8, truth, choice.chosen);
    scale(choice.chosen, 20);
  }
  Execution execution(2);
  const std::vector<float> found = fit_choices(choices, std::vector<float>{-3, 3, 3, 3}, {execution, ""});
  for (std::size_t at = 0; at < 4; ++at) CHECK(std::abs(found[at] - truth[at]) < 0.05);

  for (Choice& choice : choices) {
    for (Row row = 0; row < 8; ++row) {
      const auto x = writable_row(choice.table, row);
      x[2] = 2 * x[0] - x[3] + (random.below(2) == 0 ? 0.1F : -0.1F);
    }
  }
  const ColumnRegression regression = regress_column(choices, truth, 2, {execution, ""});
  CHECK(std::abs(regression.coefficients[0] - 2) < 0.03);
  CHECK(std::abs(regression.coefficients[3] + 1) < 0.03);
  CHECK(std::abs(regression.deviation - 0.1) < 0.03);
}

TEST_CASE("the tree of vectors leads to a query's own group", "[threads]") {
  const Vectors vectors = test::blobs(1600, 16, 8, 0.1);
  Execution execution(2);
  const VectorTree tree({vectors, inverse_lengths(vectors), {execution, ""}}, all_rows(1600),
                        {execution, ""});
  const Vectors directions = gather(vectors, all_rows(1600), true);
  double share = 0, found = 0;
  for (Row row = 0; row < 1600; ++row) {
    const std::span<const Row> near = tree.near(directions.row(row), 10);
    found += std::ranges::count(near, row);
    REQUIRE(near.size() <= VectorTree::largest_leaf);
    share += 1.0 * std::ranges::count_if(near, [&](Row other) { return other % 8 == row % 8; }) / near.size();
  }
  // A row that lies on a dividing plane may be rounded to its other side.
  CHECK(found / 1600 > 0.9);
  CHECK(share / 1600 > 0.7);
  CHECK(tree.near(vectors.row(0), 900).size() == 1600);
}

TEST_CASE("the classical methods pick the best node by their definitions", "[threads]") {
  constexpr Node nodes = 50;
  const Graph graph = simplified(graph_with_hubs(nodes, 250, false));
  Execution execution(2);
  const ClassicalLists lists = classical_lists(link_graph(graph), all_rows(nodes), 1, true, {execution, ""});
  for (Node source = 0; source < nodes; ++source) {
    std::vector<double> degrees(nodes), shared(nodes), reach(nodes), ranks(nodes);
    for (Node node = 0; node < nodes; ++node) degrees[node] = graph.degree(node);
    for (const Node middle : graph.neighbors(source)) {
      reach[middle] = 1;
      for (const Node node : graph.neighbors(middle)) shared[node] += 1 / std::log(1 + degrees[middle]);
    }
    for (int step = 0; step < 8; ++step) {
      std::vector<double> next(nodes);
      for (Node node = 0; node < nodes; ++node) {
        for (const Node other : graph.neighbors(node)) next[node] += 0.7 * reach[other] / degrees[other];
        ranks[node] += next[node];
      }
      reach = next;
    }
    const auto is_best = [&](Node found, const std::vector<double>& scores) {
      const auto open = [&](Node node) { return node != source && !graph.has_edge(source, node); };
      return open(found) && std::ranges::none_of(all_rows(nodes), [&](Node node) {
               return open(node) && scores[node] > scores[found] + 1e-5;
             });
    };
    REQUIRE(is_best(lists.popularity[source], degrees));
    REQUIRE(is_best(lists.adamic_adar[source], shared));
    REQUIRE(is_best(lists.page_rank[source], ranks));
  }
}
