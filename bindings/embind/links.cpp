// The jobs that suggest links, and measure how well that goes.
#include <cstring>

#include "analysis/links/link_scores.hpp"
#include "analysis/links/ranking_scores.hpp"
#include "analysis/links/suggest.hpp"
#include "graph/relations.hpp"
#include "held.hpp"
#include "pair_args.hpp"

namespace n2v::glue {
namespace {

// The ranker of the held graph and vectors.
struct HeldRanker : State {
  explicit HeldRanker(Call& call)
      : ranker(call.session.graph,
               {call.session.vectors, held_vectors(call.session).inverse_lengths,
                copy_in<Row>(call.args["rows"])},
               fitting_stage(call.execution).between(0, 0.2)) {}

  Ranker ranker;
};

val make_ranker_job(Call& call) {
  call.kept_state() = std::make_unique<HeldRanker>(call);
  return val::undefined();
}

val suggest_links_job(Call& call) {
  const LinkRequest request{get_choice<Asker>(call.args, "asker",
                                              {{"graph", Asker::graph},
                                               {"everyone", Asker::everyone},
                                               {"listed", Asker::listed},
                                               {"newcomer", Asker::newcomer}}),
                            copy_in<Node>(call.args["nodes"]),
                            copy_in<std::uint8_t>(call.args["allowed"]),
                            get<unsigned>(call.args, "top"),
                            get<float>(call.args, "discovery"),
                            get<unsigned>(call.args, "reasons"),
                            true,
                            get<Node>(call.args, "sourceLimit")};
  const Suggestions found =
      suggest_links(static_cast<HeldRanker&>(*call.kept_state()).ranker, request, call.execution);
  val result = val::object();
  result.set("sources", copy_out(found.sources));
  result.set("targets", copy_out(found.targets));
  result.set("scores", copy_out(found.scores));
  result.set("reasons", copy_out(found.reasons));
  return result;
}

val pairs_out(std::span<const Pair> pairs) {
  std::vector<Node> nodes(2 * pairs.size());
  std::memcpy(nodes.data(), pairs.data(), pairs.size_bytes());
  return copy_out(nodes);
}

val hide_edges_job(Call& call) {
  const Stage stage{call.execution, "hiding edges"};
  const Graph& graph = call.session.graph;
  const Random random(get_seed(call.args));
  const std::optional<double> share = get_optional<double>(call.args, "share");
  const LinkSplit split =
      share ? hide_edges(graph, *share, random, stage.between(0, 0.5))
            : hide_given_edges(graph, pairs_in(call.args["given"]), random, stage.between(0, 0.5));
  const Baselines aucs = baseline_aucs(split, stage.between(0.5, 1));
  stage.report(1);
  val baselines = val::object();
  baselines.set("commonNeighbors", aucs.common_neighbors);
  baselines.set("adamicAdar", aucs.adamic_adar);
  baselines.set("preferentialAttachment", aucs.preferential_attachment);
  const auto& [edges, non_edges] = split.examples;
  val result = val::object();
  result.set("offsets", copy_out(split.remaining.offsets));
  result.set("targets", copy_out(split.remaining.targets));
  result.set("weights", copy_out(split.remaining.weights));
  if (!graph.relations.empty()) {
    const Relations kept = relations_within(graph, split.remaining);
    val relations = val::object();
    relations.set("offsets", copy_out(kept.offsets));
    relations.set("types", copy_out(kept.types));
    relations.set("weights", copy_out(kept.weights));
    result.set("relations", relations);
  }
  result.set("hidden", pairs_out(split.hidden_edges));
  result.set("edges", pairs_out(edges));
  result.set("nonEdges", pairs_out(non_edges));
  result.set("baselines", baselines);
  result.set("hiddenEdges", static_cast<double>(split.hidden));
  result.set("testPairs", static_cast<double>(test_part(edges).size() + test_part(non_edges).size()));
  result.set("bipartite", split.bipartite);
  return result;
}

val link_auc_job(Call& call) {
  const LinkExamples examples{pairs_in(call.args["edges"]), pairs_in(call.args["nonEdges"])};
  return val(
      link_auc(call.session.vectors, examples, get_edge_operator(call.args), {call.execution, "scoring"}));
}

val score_out(const RankingScore& score) {
  val errors = val::object();
  errors.set("recall", score.recall.standard_error);
  errors.set("ndcg", score.ndcg.standard_error);
  val result = val::object();
  result.set("recall", score.recall.mean);
  result.set("ndcg", score.ndcg.mean);
  result.set("standardError", errors);
  return result;
}

val score_rankings_job(Call& call) {
  HeldRanker held(call);
  const RankingScores scores =
      score_rankings(held.ranker, pairs_in(call.args["hidden"]), get<bool>(call.args, "reverseEdges"),
                     Random(get_seed(call.args)), call.execution);
  val baselines = val::object();
  baselines.set("popularity", score_out(scores.popularity));
  baselines.set("adamicAdar", score_out(scores.adamic_adar));
  baselines.set("pageRank", score_out(scores.page_rank));
  val result = score_out(scores.suggestions);
  result.set("queries", static_cast<double>(scores.queries));
  result.set("baselines", baselines);
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(links) {
  expose<make_ranker_job>("makeRanker");
  expose<suggest_links_job>("suggestLinks");
  expose<hide_edges_job>("hideEdges");
  expose<link_auc_job>("linkAuc");
  expose<score_rankings_job>("scoreRankings");
}

}  // namespace n2v::glue
