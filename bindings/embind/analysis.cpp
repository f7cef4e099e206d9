// The jobs behind bindings/ts/analysis.
#include <chrono>
#include <cstring>

#include "analysis/classify/classify.hpp"
#include "analysis/cluster/cluster.hpp"
#include "analysis/links/link_scores.hpp"
#include "analysis/links/suggest.hpp"
#include "analysis/project/project.hpp"
#include "analysis/search/similar.hpp"
#include "session.hpp"

namespace n2v::glue {
namespace {

// Measuring the vectors costs as much as a query, so it is done once.
std::span<const float> held_inverse_lengths(Session& session) {
  struct Lengths : State {
    std::vector<float> inverses;
  };
  if (dynamic_cast<Lengths*>(session.vectors_state.get()) == nullptr) {
    auto lengths = std::make_unique<Lengths>();
    lengths->inverses = inverse_lengths(session.vectors);
    session.vectors_state = std::move(lengths);
  }
  return static_cast<Lengths&>(*session.vectors_state).inverses;
}

val most_similar_job(Call& call) {
  const SimilarityQueries queries{copy_in<Row>(call.args["selves"]), copy_in<float>(call.args["values"]),
                                  copy_in<std::uint8_t>(call.args["allowed"]),
                                  get<unsigned>(call.args, "top")};
  const Rankings found =
      most_similar(call.session.vectors, held_inverse_lengths(call.session), queries, call.execution);
  val result = val::object();
  result.set("nodes", copy_out(found.rows));
  result.set("scores", copy_out(found.scores));
  return result;
}

val suggest_links_job(Call& call) {
  const LinkRequest request{copy_in<Row>(call.args["rows"]), copy_in<std::uint8_t>(call.args["allowed"]),
                            get<Node>(call.args, "from"), get<unsigned>(call.args, "top")};
  const Suggestions found = suggest_links(call.session.graph, call.session.vectors,
                                          held_inverse_lengths(call.session), request, call.execution);
  val result = val::object();
  result.set("sources", copy_out(found.sources));
  result.set("targets", copy_out(found.targets));
  result.set("scores", copy_out(found.scores));
  return result;
}

val cluster_job(Call& call) {
  const Clustering found = cluster(call.session.vectors, get<unsigned>(call.args, "clusters"),
                                   Random(get_seed(call.args)), call.execution);
  val result = val::object();
  result.set("assignments", copy_out(found.assignments));
  result.set("sizes", copy_out(found.sizes));
  result.set("silhouette", found.silhouette);
  return result;
}

val project_job(Call& call) {
  using Clock = std::chrono::steady_clock;
  TsneOptions tsne{get<double>(call.args, "perplexity"), get<unsigned>(call.args, "iterations"), {}};
  tsne.start.values = copy_in<float>(call.args["start"]);
  if (get<bool>(call.args, "animate")) {
    tsne.on_layout = [&call, due = Clock::time_point()](const Vectors& layout,
                                                        std::size_t iteration) mutable {
      if (Clock::now() < due) return;
      due = Clock::now() + std::chrono::milliseconds(33);
      val event = val::object();
      event.set("coordinates", copy_out(layout.values));
      event.set("iteration", static_cast<double>(iteration));
      call.emit(event);
    };
  }
  ProjectOptions options{get<bool>(call.args, "normalize"), {}};
  if (get<bool>(call.args, "tsne")) options.tsne = tsne;
  return copy_out(project(call.session.vectors, held_inverse_lengths(call.session), options,
                          Random(get_seed(call.args)), call.execution)
                      .values);
}

LabelSets labels_in(const val& args) {
  return {copy_in<std::uint32_t>(args["offsets"]), copy_in<Label>(args["labels"]),
          get<Label>(args, "labelCount")};
}

// Four numbers a split: Micro- and Macro-F1 of the model, and then of the baseline.
val score_labels_job(Call& call) {
  const LabelSets labels = labels_in(call.args);
  const Split chosen{copy_in<Row>(call.args["train"]), copy_in<Row>(call.args["test"])};
  const unsigned splits = chosen.train.empty() ? get<unsigned>(call.args, "splits") : 1;
  const Random random(get_seed(call.args));
  const Stage stage{call.execution, "classifying"};
  std::vector<double> scores;
  for (unsigned index = 0; index < splits; ++index) {
    const Split split = chosen.train.empty()
                            ? random_split(labels, get<double>(call.args, "trainShare"), random.fork(index))
                            : chosen;
    const auto [model, baseline] =
        score_split(call.session.vectors, labels, split, stage.part(index, splits));
    for (const double score : {model.micro, model.macro, baseline.micro, baseline.macro})
      scores.push_back(score);
  }
  stage.report(1);
  return copy_out(scores);
}

val predict_labels_job(Call& call) {
  const Stage stage{call.execution, "predicting"};
  const Predictions found = predict_labels(call.session.vectors, labels_in(call.args), stage);
  stage.report(1);
  val result = val::object();
  result.set("nodes", copy_out(found.rows));
  result.set("labels", copy_out(found.labels));
  result.set("probabilities", copy_out(found.probabilities));
  return result;
}

val pairs_out(std::span<const Pair> pairs) {
  std::vector<Node> nodes(2 * pairs.size());
  std::memcpy(nodes.data(), pairs.data(), pairs.size_bytes());
  return copy_out(nodes);
}

std::vector<Pair> pairs_in(const val& array) {
  const std::vector<Node> nodes = copy_in<Node>(array);
  std::vector<Pair> pairs(nodes.size() / 2);
  std::memcpy(pairs.data(), nodes.data(), std::span(pairs).size_bytes());
  return pairs;
}

val hide_edges_job(Call& call) {
  const Stage stage{call.execution, "hiding edges"};
  const LinkSplit split = hide_edges(call.session.graph, get<double>(call.args, "share"),
                                     Random(get_seed(call.args)), stage.between(0, 0.5));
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
  const auto edge_operator = get_choice<EdgeOperator>(call.args, "operator",
                                                      {{"average", EdgeOperator::average},
                                                       {"hadamard", EdgeOperator::hadamard},
                                                       {"l1", EdgeOperator::l1},
                                                       {"l2", EdgeOperator::l2}});
  return val(link_auc(call.session.vectors, examples, edge_operator, {call.execution, "scoring"}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(analysis) {
  expose<most_similar_job>("mostSimilar");
  expose<suggest_links_job>("suggestLinks");
  expose<cluster_job>("cluster");
  expose<project_job>("project");
  expose<score_labels_job>("scoreLabels");
  expose<predict_labels_job>("predictLabels");
  expose<hide_edges_job>("hideEdges");
  expose<link_auc_job>("linkAuc");
}

}  // namespace n2v::glue
