#include "analysis/links/link_split.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "analysis/links/sides.hpp"
#include "linalg/dense.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

// More would change no AUC in its second decimal.
constexpr std::size_t most_examples = 100'000;

// The rows in which each of `pairs` leads from a to b. They are sorted if each a's pairs come in order.
Graph rows_of(std::span<const Pair> pairs, Node nodes) {
  Graph graph;
  graph.offsets.assign(nodes + 1, 0);
  for (const Pair& pair : pairs) ++graph.offsets[pair.a + 1];
  std::partial_sum(graph.offsets.begin(), graph.offsets.end(), graph.offsets.begin());
  std::vector<std::uint32_t> ends = graph.offsets;
  graph.targets.resize(pairs.size());
  for (const Pair& pair : pairs) graph.targets[ends[pair.a]++] = pair.b;
  return graph;
}

// The edges that a random spanning forest does without. Any of them can go, or all.
std::vector<Pair> spare_edges(const Graph& simple, Random& random) {
  std::vector<Pair> pairs;
  pairs.reserve(simple.targets.size() / 2);
  for (Node a = 0; a < simple.node_count(); ++a) {
    for (const Node b : simple.neighbors(a)) {
      if (a < b) pairs.push_back({a, b});
    }
  }
  random.shuffle(pairs);
  std::vector<Node> parents = all_rows(simple.node_count());
  const auto root = [&](Node node) {
    while (parents[node] != node) node = parents[node] = parents[parents[node]];
    return node;
  };
  std::size_t spare = 0;
  for (const Pair pair : pairs) {
    const Node a = root(pair.a);
    const Node b = root(pair.b);
    if (a == b) pairs[spare++] = pair;
    parents[std::max(a, b)] = std::min(a, b);
  }
  pairs.resize(spare);
  return pairs;
}

Graph without(const Graph& graph, std::span<const Pair> hidden) {
  std::vector<std::uint8_t> dropped(graph.targets.size());
  const auto drop = [&](Node source, Node target) {
    if (const EdgeIndex edge = graph.find_edge(source, target); edge != no_edge) dropped[edge] = 1;
  };
  for (const Pair& pair : hidden) {
    drop(pair.a, pair.b);
    drop(pair.b, pair.a);
  }
  Graph rest{{0}, {}, {}, graph.sides, graph.directed};
  rest.one_sided = graph.one_sided;
  rest.targets.reserve(graph.targets.size());
  rest.weights.reserve(graph.weights.size());
  for (Node node = 0; node < graph.node_count(); ++node) {
    for (std::uint32_t edge = graph.offsets[node]; edge < graph.offsets[node + 1]; ++edge) {
      if (dropped[edge] != 0) continue;
      rest.targets.push_back(graph.targets[edge]);
      if (graph.weighted()) rest.weights.push_back(graph.weights[edge]);
    }
    rest.offsets.push_back(rest.targets.size());
  }
  return rest;
}

// Distinct pairs, uniform over those that could be edges and are not. Isolated nodes would be easy points.
std::vector<Pair> draw_non_edges(const Graph& simple, std::span<const std::uint8_t> sides, std::size_t wanted,
                                 Random& random) {
  std::array<std::vector<Node>, 2> linked;
  for (Node node = 0; node < simple.node_count(); ++node) {
    if (simple.degree(node) > 0) linked[sides.empty() ? 0 : sides[node]].push_back(node);
  }
  const std::vector<Node>& left = linked[0];
  const std::vector<Node>& right = linked[sides.empty() ? 0 : 1];
  const auto usable = [&](Node a, Node b) { return (!sides.empty() || a < b) && !simple.has_edge(a, b); };

  std::vector<Pair> pairs;
  if (1.0 * left.size() * right.size() < 4.0 * simple.targets.size() + 16.0 * wanted) {
    // In a dense graph, random pairs would mostly be edges or repeats.
    for (const Node a : left) {
      for (const Node b : right) {
        if (usable(a, b)) pairs.push_back({a, b});
      }
    }
  } else {
    std::vector<std::vector<Node>> drawn(left.size());
    while (pairs.size() < wanted) {
      const std::uint32_t at = random.below(left.size());
      const Node b = right[random.below(right.size())];
      if (!usable(left[at], b) || std::ranges::find(drawn[at], b) != drawn[at].end()) continue;
      drawn[at].push_back(b);
      pairs.push_back({left[at], b});
    }
  }
  random.shuffle(pairs);
  pairs.resize(std::min(pairs.size(), wanted));
  return pairs;
}

}  // namespace

Graph simplified(const Graph& graph) {
  std::vector<Pair> reversed;
  for (Node source = 0; graph.directed && source < graph.node_count(); ++source) {
    for (const Node target : graph.neighbors(source)) reversed.push_back({target, source});
  }
  const Graph incoming = rows_of(reversed, graph.node_count());
  Graph simple;
  simple.targets.resize(graph.targets.size() + reversed.size());
  Node* end = simple.targets.data();
  for (Node node = 0; node < graph.node_count(); ++node) {
    end = std::remove(end, std::ranges::set_union(graph.neighbors(node), incoming.neighbors(node), end).out,
                      node);
    simple.offsets.push_back(end - simple.targets.data());
  }
  simple.targets.resize(simple.offsets.back());
  return simple;
}

LinkSplit hide_edges(const Graph& graph, double share, Random random, const Stage& stage) {
  stage.report(0);
  require_memory((graph.directed ? 36.0 : 22.0) * graph.targets.size() + 40.0 * graph.node_count(),
                 "Evaluate a part of the graph.");
  const Graph simple = simplified(graph);
  stage.report(0.2);
  std::vector<Pair> hidden = spare_edges(simple, random);
  if (hidden.size() < 2) {
    throw Error(ErrorCode::invalid_input,
                "Evaluating links needs at least 2 edges that can be hidden without disconnecting the graph, "
                "and this graph is a tree or nearly one.");
  }
  stage.report(0.5);
  // The last ones are what hiding edges in random order, and sparing each bridge, would come to.
  const auto wanted = std::max<std::size_t>(2, std::lround(share * simple.targets.size() / 2));
  hidden.erase(hidden.begin(), hidden.end() - std::min(wanted, hidden.size()));
  random.shuffle(hidden);

  const std::vector<std::uint8_t> sides = sides_of(graph);
  LinkSplit split{without(graph, hidden), hidden.size(), {}, !sides.empty()};
  stage.report(0.8);
  hidden.resize(std::min(hidden.size(), most_examples));
  split.examples.non_edges = draw_non_edges(simple, sides, hidden.size(), random);
  split.examples.edges = std::move(hidden);
  if (split.examples.non_edges.size() < 2) {
    throw Error(
        ErrorCode::invalid_input,
        "Evaluating links needs at least 2 pairs of nodes without an edge, and this graph is complete "
        "or nearly so.");
  }
  return split;
}

}  // namespace n2v
