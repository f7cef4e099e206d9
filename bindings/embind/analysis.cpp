// The jobs that analyse the held vectors.
#include <chrono>

#include "analysis/classify/classify.hpp"
#include "analysis/cluster/cluster.hpp"
#include "analysis/project/project.hpp"
#include "analysis/search/similar.hpp"
#include "held.hpp"

namespace n2v::glue {
namespace {

// Between two layouts of an animation.
constexpr int frame_milliseconds = 33;

val most_similar_job(Call& call) {
  SimilarityQueries queries{copy_in<Row>(call.args["selves"]), copy_in<float>(call.args["values"]),
                            copy_in<std::uint8_t>(call.args["allowed"]), get<unsigned>(call.args, "top"),
                            get<double>(call.args, "recall")};
  for (const val& seeds : call.args["seeded"])
    queries.seeded.push_back({copy_in<Row>(seeds["like"]), copy_in<Row>(seeds["unlike"])});
  HeldVectors& held = held_vectors(call.session);
  const Rankings found =
      most_similar(call.session.vectors, held.inverse_lengths, held.search_cache, queries, call.execution);
  val result = val::object();
  result.set("nodes", copy_out(found.rows));
  result.set("scores", copy_out(found.scores));
  return result;
}

val cluster_job(Call& call) {
  const auto count = get<unsigned>(call.args, "clusters");
  const Random random(get_seed(call.args));
  const Session& session = call.session;
  const Clustering found =
      call.args["rows"].isUndefined()
          ? cluster(session.vectors, count, random, call.execution)
          : cluster_with_graph(session.vectors, session.graph, copy_in<Row>(call.args["rows"]), count, random,
                               call.execution);
  val result = val::object();
  result.set("assignments", copy_out(found.assignments));
  result.set("sizes", copy_out(found.sizes));
  result.set("silhouette", found.silhouette);
  if (found.modularity) result.set("modularity", *found.modularity);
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
      due = Clock::now() + std::chrono::milliseconds(frame_milliseconds);
      val event = val::object();
      event.set("coordinates", copy_out(layout.values));
      event.set("iteration", static_cast<double>(iteration));
      call.emit(event);
    };
  }
  ProjectOptions options{get<bool>(call.args, "normalize"), {}};
  if (get<bool>(call.args, "tsne")) options.tsne = tsne;
  return copy_out(project(call.session.vectors, held_vectors(call.session).inverse_lengths, options,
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

}  // namespace

EMSCRIPTEN_BINDINGS(analysis) {
  expose<most_similar_job>("mostSimilar");
  expose<cluster_job>("cluster");
  expose<project_job>("project");
  expose<score_labels_job>("scoreLabels");
  expose<predict_labels_job>("predictLabels");
}

}  // namespace n2v::glue
