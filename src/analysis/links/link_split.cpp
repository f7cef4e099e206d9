#include "analysis/links/link_split.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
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

// The edges outside a random spanning forest. Removing them all splits no component.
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
    if (!graph.directed) drop(pair.b, pair.a);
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

// Distinct pairs, uniform over those that could be edges and are not. Isolated nodes are left out, since
// their pairs are too easy to reject.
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

// `hidden` is in random order, and `simple` has every known edge, hidden or not.
void add_examples(LinkSplit& split, std::vector<Pair> hidden, const Graph& simple,
                  std::span<const std::uint8_t> sides, Random& random) {
  split.hidden = hidden.size();
  split.bipartite = !sides.empty();
  hidden.resize(std::min(hidden.size(), most_examples));
  split.examples.non_edges = draw_non_edges(simple, sides, hidden.size(), random);
  split.examples.edges = std::move(hidden);
  if (split.examples.non_edges.size() < 2) {
    throw Error(
        ErrorCode::invalid_input,
        "Evaluating links needs at least 2 pairs of nodes without an edge, and this graph is complete "
        "or nearly so.");
  }
}

double split_bytes(const Graph& graph) {
  return (graph.directed ? 44.0 : 26.0) * graph.targets.size() + 64.0 * graph.node_count();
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
  require_memory(split_bytes(graph), "Evaluate a part of the graph.");
  const Graph simple = simplified(graph);
  stage.report(0.2);
  std::vector<Pair> hidden = spare_edges(simple, random);
  if (hidden.size() < 2) {
    throw Error(ErrorCode::invalid_input,
                "Evaluating links needs at least 2 edges that can be hidden without disconnecting the graph, "
                "and this graph is a tree or nearly one.");
  }
  stage.report(0.5);
  // Taking the last ones equals hiding edges in random order, and keeping each that has become a bridge.
  const auto wanted = std::max<std::size_t>(2, std::lround(share * simple.targets.size() / 2));
  hidden.erase(hidden.begin(), hidden.end() - std::min(wanted, hidden.size()));
  random.shuffle(hidden);

  LinkSplit split;
  for (const auto [a, b] : hidden) {
    if (graph.has_edge(a, b)) split.hidden_edges.push_back({a, b});
    if (graph.directed && graph.has_edge(b, a)) split.hidden_edges.push_back({b, a});
  }
  split.remaining = without(graph, split.hidden_edges);
  stage.report(0.8);
  add_examples(split, std::move(hidden), simple, sides_of(graph), random);
  return split;
}

LinkSplit hide_given_edges(const Graph& graph, std::span<const Pair> edges, Random random,
                           const Stage& stage) {
  stage.report(0);
  require_memory(split_bytes(graph) + 48.0 * edges.size(), "Evaluate a part of the graph.");
  LinkSplit split;
  split.remaining = without(graph, edges);
  const Graph rest = simplified(split.remaining);
  const std::vector<std::uint8_t> sides = sides_of(split.remaining);
  stage.report(0.4);
  std::vector<std::vector<Node>> listed(graph.node_count());
  for (const auto [a, b] : edges) {
    if (a == b || rest.degree(a) == 0 || rest.degree(b) == 0 || (!sides.empty() && sides[a] == sides[b]))
      continue;
    listed[a].push_back(b);
    if (!graph.directed) listed[b].push_back(a);
  }
  // The non-edges must be neither in the graph nor hidden from it.
  Graph whole;
  whole.directed = graph.directed;
  for (Node a = 0; a < graph.node_count(); ++a) {
    std::vector<Node>& row = listed[a];
    std::ranges::partial_sort(row, row.end());
    row.erase(std::ranges::unique(row).begin(), row.end());
    for (const Node b : row) {
      if (graph.directed || a < b) split.hidden_edges.push_back({a, b});
    }
    std::ranges::set_union(row, graph.neighbors(a), std::back_inserter(whole.targets));
    whole.offsets.push_back(whole.targets.size());
  }
  if (split.hidden_edges.size() < 2) {
    throw Error(ErrorCode::invalid_input,
                "Evaluating links needs at least 2 hidden edges between nodes that have other edges in the "
                "graph. Check that both use the same ids.");
  }
  stage.report(0.8);
  std::vector<Pair> hidden = split.hidden_edges;
  random.shuffle(hidden);
  add_examples(split, std::move(hidden), simplified(whole), sides, random);
  return split;
}

}  // namespace n2v
