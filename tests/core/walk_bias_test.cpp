// Walks against their closed forms, where the quick envelope does not fit, and with each way to steer them.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <functional>
#include <map>

#include "graphs.hpp"
#include "statistics.hpp"
#include "walk/steered_graph.hpp"
#include "walk/walk_corpus.hpp"

using namespace n2v;
using namespace n2v::test;

namespace {

Sequences walks_of(const Graph& graph, const WalkOptions& options, std::vector<Node> starts = {}) {
  Execution execution(2);
  const WalkCorpus corpus(graph, options, 7, execution, std::move(starts));
  Sequences walks;
  corpus.generate(0, corpus.size(), walks);
  return walks;
}

double weight_between(const Graph& graph, Node from, Node to) {
  return graph.has_edge(from, to) ? graph.weight(graph.find_edge(from, to)) : 0;
}

double mean_weight(const Graph& graph, Node node) {
  double sum = 0;
  for (const Node next : graph.neighbors(node)) sum += weight_between(graph, node, next);
  return graph.degree(node) > 0 ? sum / graph.degree(node) : 0;
}

// α for the step t→v→x, case by case as in the two papers.
double bias(const Graph& graph, const WalkOptions& options, Node t, Node v, Node x) {
  if (x == t) return 1 / options.p;
  const double far = 1 / options.q;
  const double tie = weight_between(graph, t, x);
  if (!options.extended) return tie > 0 ? 1 : far;
  if (tie > 0 && tie >= mean_weight(graph, x)) return 1;
  if (weight_between(graph, v, x) < mean_weight(graph, v)) return std::min(1.0, far);
  return tie > 0 ? far + (1 - far) * tie / mean_weight(graph, x) : far;
}

// What a step depends on besides the node that it leaves, and that node.
using State = std::pair<std::uint32_t, Node>;
using Counts = std::map<State, std::vector<double>>;

void check(const Counts& counts, const std::function<double(State, Node)>& closed_form) {
  ChiSquared test;
  for (const auto& [state, row] : counts) {
    std::vector<double> weights(row.size());
    for (Node next = 0; next < row.size(); ++next) weights[next] = closed_form(state, next);
    test.add(row, weights);
  }
  CHECK(test.freedom > 15);
  CHECK(test.impossible == 0);
  CHECK(test.z() < 4);
}

void tally(Counts& counts, State state, Node next, const Graph& graph) {
  counts[state].resize(graph.node_count());
  ++counts[state][next];
}

void check_walks(const Graph& graph, const WalkOptions& options, const Sequences& walks) {
  Counts counts;
  for (std::uint32_t index = 0; index < walks.size(); ++index) {
    const auto walk = walks[index];
    for (std::size_t at = 2; at < walk.size(); ++at)
      tally(counts, {walk[at - 2], walk[at - 1]}, walk[at], graph);
  }
  check(counts, [&](State state, Node x) {
    const auto [t, v] = state;
    return graph.has_edge(v, x) ? weight_between(graph, v, x) * bias(graph, options, t, v, x) : 0;
  });
}

void check_second_order(const Graph& graph, const WalkOptions& options, std::vector<Node> starts = {}) {
  check_walks(graph, options, walks_of(graph, options, std::move(starts)));
}

// Whole weights, so that some equal their row's mean exactly.
Graph random_graph(Node nodes, std::uint32_t edge_count, std::uint32_t heaviest, bool directed) {
  Random random(edge_count);
  std::vector<Edge> edges;
  edges.reserve(edge_count);
  for (std::uint32_t count = 0; count < edge_count; ++count)
    edges.push_back(
        {random.below(nodes), random.below(nodes), 1.0 + random.below(1 + random.below(heaviest))});
  return make_graph(nodes, edges, directed);
}

enum : Kind { author, paper, venue, other };

Graph with_kinds(Graph graph) {
  for (Node node = 0; node < graph.node_count(); ++node) graph.kinds.push_back(node % 4);
  return graph;
}

WalkOptions along(std::vector<Metapath> metapaths, std::uint32_t length, std::uint32_t count) {
  return {1, 1, length, count, false, std::move(metapaths), {"author", "paper", "venue", "other"}};
}

}  // namespace

TEST_CASE("steps from a hub with a few very heavy edges follow the closed form") {
  const auto [p, q] =
      GENERATE(table<double, double>({{4, 1}, {4, 0.25}, {1e9, 1}, {1e9, 1e-9}, {1, 1e-9}, {1e9, 1e3}}));
  const bool extended = GENERATE(false, true);
  CAPTURE(p, q, extended);
  // Walks reach the hub, node 0, from a smaller one. The edge back, and a near edge, are so heavy that each
  // is still taken about as often as all the light edges together.
  const double light_edges = 100 * (extended ? std::min(1.0, 1 / q) : 1 / q);
  std::vector<Edge> edges;
  for (Node leaf = 1; leaf < 60; ++leaf) edges.push_back({0, leaf, 1.0 + leaf % 5});
  for (Node leaf = 38; leaf < 42; ++leaf) edges.push_back({20, leaf, 1e-3 * light_edges});
  edges.insert(edges.end(), {{0, 20, light_edges * p}, {0, 40, light_edges}, {20, 40, light_edges}});
  check_second_order(make_graph(60, edges), {p, q, 3, 40'000, extended}, {20});
}

TEST_CASE("extended steps follow node2vec+'s closed form", "[threads]") {
  const bool directed = GENERATE(false, true);
  const double p = GENERATE(0.25, 4.0);
  const double q = GENERATE(1e-6, 0.25, 4.0, 1e6);
  CAPTURE(directed, p, q);
  check_second_order(random_graph(12, 70, 9, directed), {p, q, 6, 1500, true});
}

TEST_CASE("extended steps between long rows follow node2vec+'s closed form") {
  const double q = GENERATE(0.25, 8.0);
  check_second_order(random_graph(80, 9000, 9, false), {1, q, 3, 100'000, true}, {0});
}

TEST_CASE("without weights, extended walks are node2vec's") {
  const Graph graph = random_graph(12, 40, 1, false);
  const double q = GENERATE(0.25, 4.0);
  CHECK(walks_of(graph, {2, q, 9, 9, true}).nodes == walks_of(graph, {2, q, 9, 9, false}).nodes);
}

TEST_CASE("steps along a metapath follow the weights among the neighbours of the next kind") {
  const bool directed = GENERATE(false, true);
  const Graph graph = with_kinds(random_graph(24, 170, GENERATE(1, 9), directed));
  const Metapath path{author, paper, venue, paper, paper, author};
  const WalkOptions options = along({path}, 13, 2000);
  const SteeredGraph steered(graph, {}, options.metapaths);
  const Sequences walks = walks_of(steered.graph(), options, {0, 4, 8, 12, 16, 20});
  const auto closed_form = [&](State state, Node next) {
    return graph.kinds[next] == path[state.first + 1] ? weight_between(graph, state.second, next) : 0;
  };
  Counts counts;
  double ways_on_from_ends = 0;
  for (std::uint32_t index = 0; index < walks.size(); ++index) {
    const auto walk = walks[index];
    const auto state = [&](std::size_t at) { return State(at % (path.size() - 1), walk[at]); };
    for (std::size_t at = 0; at + 1 < walk.size(); ++at) tally(counts, state(at), walk[at + 1], graph);
    for (Node next = 0; walk.size() < options.walk_length && next < graph.node_count(); ++next)
      ways_on_from_ends += closed_form(state(walk.size() - 1), next);
  }
  check(counts, closed_form);
  CHECK(ways_on_from_ends == 0);
}

TEST_CASE("a walk takes any metapath that it can, and joins one midway only if none starts with its kind") {
  // Nodes 0 and 4 are authors, and node 4 has no venue.
  const Graph graph = with_kinds(make_graph(5, {{0, 1}, {0, 2}, {0, 3}, {4, 1}}));
  const Sequences walks = walks_of(graph, along({{author, paper, author}, {author, venue, author}}, 4, 4000));
  std::map<std::vector<Kind>, int> seen;
  for (std::uint32_t index = 0; index < walks.size(); ++index) {
    std::vector<Kind> kinds;
    for (const Node node : walks[index]) kinds.push_back(graph.kinds[node]);
    ++seen[kinds];
  }
  CHECK(seen.size() == 5);
  CHECK(std::abs(seen[{author, paper, author, paper}] - 6000) < 150);
  CHECK(std::abs(seen[{author, venue, author, venue}] - 2000) < 150);
  CHECK(seen[{paper, author, paper, author}] == 4000);
  CHECK(seen[{venue, author, venue, author}] == 4000);
  CHECK(seen[{other}] == 4000);
}

TEST_CASE("steps with weighted relations follow the closed form of the scaled graph") {
  const std::vector<double> factors{1, 5, 0};
  Graph graph = random_graph(12, 80, GENERATE(1, 9), false);
  std::vector<Edge> scaled;
  graph.relations.offsets = {0};
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (const Node next : graph.neighbors(node)) {
      const Relation relation = (node + next) % factors.size();
      graph.relations.types.push_back(relation);
      graph.relations.offsets.push_back(graph.relations.types.size());
      if (factors[relation] > 0)
        scaled.push_back({node, next, weight_between(graph, node, next) * factors[relation]});
    }
  }
  const WalkOptions options{0.5, 2, 6, 1500};
  check_walks(make_graph(12, scaled), options, walks_of(SteeredGraph(graph, factors, {}).graph(), options));
}
