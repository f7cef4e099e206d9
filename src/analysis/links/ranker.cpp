#include "analysis/links/ranker.hpp"

#include <algorithm>
#include <utility>

#include "analysis/links/choice_model.hpp"
#include "runtime/memory.hpp"
#include "runtime/random.hpp"

namespace n2v {
namespace {

// Of a sampled source's ties, in the fit.
constexpr double hidden_share = 0.2;

// The sample grows a batch at a time until it has enough sources, or has cost enough: a source in a dense
// graph costs much, but has many ties to learn from. Work is counted in ties read, and three times as much of
// it ranked no better.
constexpr std::size_t batch_size = 64;
constexpr std::size_t most_sources = 1024;
constexpr std::size_t most_draws_a_source = 4;
constexpr double work_per_tie = 50;
constexpr double work_per_node = 1200;

// A source weighs the same however many ties it lost, up to as many as a list of suggestions usually has.
constexpr float usual_top = 10;

// The weights of the row for all other targets, as fits usually find them.
constexpr std::array<float, 3> usual_elsewhere{4, 0.8F, 0.5F};

// The vectors' weight is found from the candidates of this many sources.
constexpr std::size_t sources_for_vectors = 64;

// One standard deviation of the affinity that the graph leaves unexplained moves the log-odds by this much.
// Fits to vectors that had not seen the hidden edges did best at 0.1 to 0.4, on graphs of all kinds.
constexpr float log_odds_per_deviation = 0.2F;
constexpr float least_deviation = 0.02F;

// Vectors are trusted in full if the affinity rises by this many of those deviations for each unit of the
// graph's log-odds. Trained vectors reach 0.4 to 1.4, and unrelated ones 0, which switches them off.
constexpr float convincing_slope = 0.4F;

constexpr std::string_view memory_advice = "Use a smaller graph, fewer dimensions or fewer threads.";

// Refuses up front if the whole ranker would not fit in memory.
LinkGraph link_graph_of(const Graph& graph, const Vectors& vectors, const Stage& stage) {
  constexpr double fit_bytes = 3e7;
  const double tree_bytes = (0.25 * vectors.dimensions + 16) * graph.node_count();
  require_memory(LinkGraph::bytes_needed(graph) +
                     Affinity::bytes_needed(graph.node_count(), vectors.dimensions) + tree_bytes + fit_bytes,
                 memory_advice);
  return {graph, stage};
}

// Each tie goes with the same chance, unless it is the last edge of its target or of the source.
std::vector<Tie> ties_to_hide(const LinkGraph& graph, Node source, Random& random) {
  std::vector<Tie> hidden;
  for (const Tie tie : graph.outgoing().of(source)) {
    if (random.uniform() < hidden_share && graph.both_ways().of(tie.node).size() > 1) hidden.push_back(tie);
  }
  if (hidden.size() == graph.both_ways().of(source).size()) hidden.clear();
  return hidden;
}

Choice choice_among(Candidates& candidates, std::span<const Tie> hidden) {
  Choice choice{candidates.features(), std::vector<float>(candidates.features().count())};
  const std::span<const Node> nodes = candidates.nodes();
  for (const Tie tie : hidden) {
    const auto found = std::ranges::find(nodes, tie.node);
    choice.chosen[found == nodes.end() ? 0 : found - nodes.begin() + 1] +=
        tie.strength / std::min<float>(hidden.size(), usual_top);
  }
  return choice;
}

// The nodes with ties to a side, in random order.
std::vector<Node> sources_towards(const LinkGraph& graph, unsigned side, Random random) {
  std::vector<Node> sources;
  for (const Node node : graph.by_popularity(graph.opposite(side))) {
    if (!graph.outgoing().of(node).empty()) sources.push_back(node);
  }
  random.shuffle(sources);
  return sources;
}

}  // namespace

Ranker::Ranker(const Graph& graph, const NodeVectors& vectors, const Stage& stage)
    : graph_(link_graph_of(graph, vectors.vectors, stage.between(0, 0.2))),
      affinity_(graph_, vectors, stage.between(0.2, 1)) {}

void Ranker::reserve(unsigned threads) {
  if (candidates_.size() >= threads) return;
  require_memory(Candidates::bytes_needed(graph_) * (threads - candidates_.size()), memory_advice);
  while (candidates_.size() < threads) candidates_.push_back(std::make_unique<Candidates>(graph_));
}

void Ranker::prepare(unsigned side, const Stage& stage) {
  if (prepared(side)) return;
  reserve(stage.execution.threads());
  std::vector<float> weights = fit_graph(side, stage.between(0, 0.8));
  std::vector<float> vector_weights = weigh_vectors(side, weights, stage.between(0.8, 0.9));
  std::vector<Node> targets;
  for (const Node node : graph_.by_popularity(side)) {
    if (affinity_.has_vector(node)) targets.push_back(node);
  }
  VectorTree tree(affinity_.tastes(), targets, stage.between(0.9, 1));
  models_[side] = std::make_unique<LinkModel>(
      LinkModel{std::move(weights), std::move(vector_weights), std::move(targets), std::move(tree)});
}

std::vector<float> Ranker::fit_graph(unsigned side, const Stage& stage) {
  Random random(side);
  const std::vector<Node> sources = sources_towards(graph_, side, random.fork(0));
  const std::size_t most_draws = most_draws_a_source * sources.size();
  const double most_work = work_per_tie * graph_.both_ways().size() + work_per_node * graph_.node_count();
  std::vector<Choice> choices;
  std::vector<std::size_t> works(stage.execution.threads());
  double done = 0;
  for (std::size_t draws = 0; draws < most_draws && done < 1;) {
    std::vector<std::pair<Node, std::vector<Tie>>> cases;
    while (cases.size() < batch_size && draws < most_draws) {
      const Node source = sources[draws++ % sources.size()];
      std::vector<Tie> hidden = ties_to_hide(graph_, source, random);
      if (!hidden.empty()) cases.emplace_back(source, std::move(hidden));
    }
    const std::size_t first = choices.size();
    choices.resize(first + cases.size());
    stage.paused(0.8 * done).for_ranges(cases.size(), 1, [&](std::size_t at, std::size_t, unsigned thread) {
      const auto& [source, hidden] = cases[at];
      candidates(thread).gather({source, {}, hidden});
      choices[first + at] = choice_among(candidates(thread), hidden);
      works[thread] += candidates(thread).work();
    });
    double work = 0;
    for (const std::size_t part : works) work += part;
    done = std::max(1.0 * choices.size() / most_sources, work / most_work);
  }

  std::vector<float> prior(Candidates::columns(graph_));
  std::ranges::copy(usual_elsewhere, &prior[column::elsewhere]);
  std::ranges::copy(Neighborhood::usual_weights, &prior[column::first_view]);
  return fit_choices(choices, prior, stage.between(0.8, 1));
}

std::vector<float> Ranker::weigh_vectors(unsigned side, std::span<const float> weights, const Stage& stage) {
  std::vector<Node> sources = sources_towards(graph_, side, Random(side).fork(1));
  std::erase_if(sources, [&](Node node) { return !affinity_.has_vector(node); });
  std::vector<Choice> choices(std::min(sources.size(), sources_for_vectors));
  stage.for_ranges(choices.size(), 1, [&](std::size_t at, std::size_t, unsigned thread) {
    const Source source{sources[at], {}, {}};
    Candidates& found = candidates(thread);
    found.gather(source);
    const std::vector<float> affinities = affinity_.between(affinity_.probe(source), found.nodes());
    Choice& choice = choices[at] = {{weights.size(), {}}, {}};
    for (std::size_t index = 0; index < affinities.size(); ++index) {
      if (!affinity_.has_vector(found.nodes()[index])) continue;
      const std::span<float> features = writable_row(found.features(), index + 1);
      features[column::affinity] = affinities[index];
      choice.table.values.insert(choice.table.values.end(), features.begin(), features.end());
    }
    choice.chosen.assign(choice.table.count(), 1.0F / std::max<std::size_t>(1, choice.table.count()));
  });
  std::erase_if(choices, [](const Choice& choice) { return choice.chosen.empty(); });

  ColumnRegression regression = regress_column(choices, weights, column::affinity, stage.paused(1));
  const float deviation = std::max(regression.deviation, least_deviation);
  const float trust = std::clamp(regression.slope / deviation / convincing_slope, 0.0F, 1.0F);
  regression.coefficients[column::affinity] = -1;
  scale(regression.coefficients, -trust * log_odds_per_deviation / deviation);
  return regression.coefficients;
}

}  // namespace n2v
