#include "analysis/links/ranking_scores.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/links/classical.hpp"
#include "analysis/links/suggest.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

constexpr std::size_t top = 10;

// The baselines pass over every edge for each query, so a large graph gets fewer queries.
constexpr double most_queries = 2000;
constexpr double fewest_queries = 256;
constexpr double queries_times_ties = 1e9;

// Each source's hidden targets. Between two sides, the sources are side 0.
Ties answers_of(const LinkGraph& graph, std::span<const Pair> hidden) {
  return {graph.node_count(), [&](const Ties::Add& add) {
            for (const auto [a, b] : hidden) {
              if (graph.side(a) == 0) add(a, {b, 1});
              if (graph.side(b) == 0 && !graph.directed()) add(b, {a, 1});
            }
          }};
}

// `lists` has `top` places for each query.
RankingScore score(std::span<const Node> queries, std::span<const Node> lists, const Ties& answers) {
  std::vector<double> recalls(queries.size());
  std::vector<double> ndcgs(queries.size());
  for (std::size_t at = 0; at < queries.size(); ++at) {
    const std::span<const Tie> wanted = answers.of(queries[at]);
    double ideal = 0;
    for (std::size_t rank = 0; rank < top; ++rank) {
      const double gain = 1 / std::log(rank + 2.0);
      if (rank < wanted.size()) ideal += gain;
      if (std::ranges::find(wanted, lists[at * top + rank], &Tie::node) == wanted.end()) continue;
      recalls[at] += 1.0 / wanted.size();
      ndcgs[at] += gain;
    }
    ndcgs[at] /= ideal;
  }
  return {estimate_of(recalls), estimate_of(ndcgs)};
}

}  // namespace

RankingScores score_rankings(Ranker& ranker, std::span<const Pair> hidden, bool reverse_edges, Random random,
                             Execution& execution) {
  const LinkGraph& graph = ranker.graph();
  require_memory(16.0 * hidden.size() + 16.0 * graph.node_count(), "Evaluate a part of the graph.");
  const Ties answers = answers_of(graph, hidden);
  LinkRequest request{Asker::listed, all_rows(graph.node_count()), {}, top};
  request.reverse_edges = reverse_edges;
  std::vector<Node>& queries = request.nodes;
  std::erase_if(queries, [&](Node node) { return answers.of(node).empty(); });
  random.shuffle(queries);
  const double affordable =
      std::clamp(queries_times_ties / graph.both_ways().size(), fewest_queries, most_queries);
  queries.resize(std::min(queries.size(), static_cast<std::size_t>(affordable)));

  std::vector<Node> suggested(queries.size() * top, no_row);
  const Suggestions found = suggest_links(ranker, request, execution);
  for (std::size_t at = 0, link = 0; at < queries.size(); ++at) {
    for (std::size_t place = at * top; link < found.sources.size() && found.sources[link] == queries[at];)
      suggested[place++] = found.targets[link++];
  }

  const Stage stage{execution, "comparing"};
  const auto [popular, adamic_adar, page_rank] = classical_lists(graph, queries, top, reverse_edges, stage);
  stage.report(1);
  return {score(queries, suggested, answers), score(queries, popular, answers),
          score(queries, adamic_adar, answers), score(queries, page_rank, answers), queries.size()};
}

}  // namespace n2v
