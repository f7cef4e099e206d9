#include "analysis/links/link_scores.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "analysis/classify/logistic.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

// The most edges that the classifier is fitted on, and the most non-edges. A linear model on a few hundred
// features gains nothing from more.
constexpr std::size_t most_fitted = 10'000;

constexpr std::size_t pairs_a_task = 256;

std::span<const Pair> fitted_part(std::span<const Pair> pairs) {
  return pairs.first(std::min(pairs.size() / 2, most_fitted));
}

// A list of scores for each member of Baselines.
std::array<std::vector<float>, 3> baseline_scores(const Graph& simple, std::span<const Pair> pairs,
                                                  const Stage& stage) {
  std::array<std::vector<float>, 3> scores;
  scores.fill(std::vector<float>(pairs.size()));
  stage.for_ranges(pairs.size(), pairs_a_task, [&](std::size_t begin, std::size_t end, unsigned) {
    for (std::size_t at = begin; at < end; ++at) {
      auto [lesser, greater] = pairs[at];
      if (simple.degree(lesser) > simple.degree(greater)) std::swap(lesser, greater);
      double weights = 0;
      for (const Node shared : simple.neighbors(lesser)) {
        if (!simple.has_edge(greater, shared)) continue;
        scores[0][at] += 1;
        weights += 1 / std::log(simple.degree(shared));
      }
      scores[1][at] = static_cast<float>(weights);
      scores[2][at] = static_cast<float>(simple.degree(lesser)) * simple.degree(greater);
    }
  });
  return scores;
}

}  // namespace

void combine(const Vectors& vectors, Pair pair, EdgeOperator edge_operator, std::span<float> out) {
  const auto apply = [&](auto formula) {
    std::ranges::transform(vectors.row(pair.a), vectors.row(pair.b), out.begin(), formula);
  };
  switch (edge_operator) {
    case EdgeOperator::average:
      return apply([](float a, float b) { return (a + b) / 2; });
    case EdgeOperator::hadamard:
      return apply([](float a, float b) { return a * b; });
    case EdgeOperator::l1:
      return apply([](float a, float b) { return std::abs(a - b); });
    case EdgeOperator::l2:
      // In doubles, so that it rounds once, as `Embedding.edgeVector` does.
      return apply([](double a, double b) { return static_cast<float>((a - b) * (a - b)); });
  }
}

double auc(std::span<const float> positives, std::vector<float> negatives) {
  // A heap sort, for its small code.
  std::ranges::partial_sort(negatives, negatives.end());
  double wins = 0;
  for (const float score : positives) {
    const auto ties = std::ranges::equal_range(negatives, score);
    wins += (ties.begin() - negatives.begin()) + ties.size() / 2.0;
  }
  return wins / positives.size() / negatives.size();
}

std::span<const Pair> test_part(std::span<const Pair> pairs) {
  return pairs.subspan(fitted_part(pairs).size());
}

double link_auc(const Vectors& vectors, const LinkExamples& examples, EdgeOperator edge_operator,
                const Stage& stage) {
  const auto edges = fitted_part(examples.edges);
  const auto non_edges = fitted_part(examples.non_edges);
  const std::size_t count = edges.size() + non_edges.size();
  require_memory(2 * logistic_bytes(count, vectors.dimensions, 1), "Use fewer dimensions.");
  Vectors features = zero_vectors(count, vectors.dimensions);
  LabelSets linked{{0}, std::vector<Label>(edges.size()), 1};
  for (std::size_t at = 0; at < count; ++at) {
    const Pair pair = at < edges.size() ? edges[at] : non_edges[at - edges.size()];
    combine(vectors, pair, edge_operator, writable_row(features, at));
    linked.offsets.push_back(std::min(at + 1, edges.size()));
  }
  const LinearModel model = fit_logistic(features, linked, all_rows(count), stage);

  const auto scores_of = [&](std::span<const Pair> pairs) {
    std::vector<float> scores(pairs.size());
    std::ranges::transform(pairs, scores.begin(), [&](Pair pair) {
      combine(vectors, pair, edge_operator, writable_row(features, 0));
      return dot(features.row(0), model.weights.row(0));
    });
    return scores;
  };
  return auc(scores_of(test_part(examples.edges)), scores_of(test_part(examples.non_edges)));
}

Baselines baseline_aucs(const LinkSplit& split, const Stage& stage) {
  const Graph simple = simplified(split.remaining);
  const auto positives = baseline_scores(simple, test_part(split.examples.edges), stage.part(0, 2));
  const auto negatives = baseline_scores(simple, test_part(split.examples.non_edges), stage.part(1, 2));
  return {auc(positives[0], negatives[0]), auc(positives[1], negatives[1]), auc(positives[2], negatives[2])};
}

}  // namespace n2v
