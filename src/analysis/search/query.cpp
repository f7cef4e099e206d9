#include "analysis/search/query.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace n2v {
namespace {

// A way to combine the cosines with the seeds, and its head start in the contest between the ways.
struct Rule {
  float sharpness;  // 0 stands for the mean.
  double head_start;
};

// A few seeds say little about which rule is best, and then the sharp ones are safer: the mean can fail
// outright.
constexpr std::array<Rule, 4> rules{{{0, 0}, {4, 0.6}, {12, 1.2}, {40, 1.25}}};

constexpr std::size_t most_seeds_left_out = 64;

// A seed that is left out costs the log of the share of the background that outranks it. All places above the
// first share are about as good, and all below the second are as useless.
constexpr double top_share = 0.002;
constexpr double useless_share = 0.25;

// What one seed adds to a vector's score, up to a rising function of the sum.
double kernel(float cosine, float sharpness) {
  return sharpness > 0 ? std::exp(sharpness * (cosine - 1)) : cosine;
}

double kernel_sum(const Vectors& seeds, std::span<const float> vector, float inverse, float sharpness) {
  double sum = 0;
  for (Row seed = 0; seed < seeds.count(); ++seed)
    sum += kernel(dot(seeds.row(seed), vector) * inverse, sharpness);
  return sum;
}

float best_sharpness(const Vectors& seeds, const Vectors& background) {
  const std::size_t count = seeds.count();
  const std::size_t left_out = std::min(count, most_seeds_left_out);
  const auto seed_of = [&](std::size_t trial) { return trial * count / left_out; };
  std::vector<float> cosines(count);
  std::vector<double> terms(count);
  const auto measure = [&](std::span<const float> direction) {
    for (Row seed = 0; seed < count; ++seed) cosines[seed] = dot(seeds.row(seed), direction);
  };
  const auto apply = [&](const Rule& rule) {
    std::ranges::transform(cosines, terms.begin(),
                           [&](float cosine) { return kernel(cosine, rule.sharpness); });
  };

  // Both have a number for each rule, in each trial.
  std::vector<std::array<double, rules.size()>> own_scores(left_out), outranking(left_out);
  for (std::size_t trial = 0; trial < left_out; ++trial) {
    measure(seeds.row(seed_of(trial)));
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      apply(rules[rule]);
      terms[seed_of(trial)] = 0;
      own_scores[trial][rule] = std::accumulate(terms.begin(), terms.end(), 0.0);
    }
  }
  for (Row row = 0; row < background.count(); ++row) {
    measure(background.row(row));
    for (std::size_t rule = 0; rule < rules.size(); ++rule) {
      apply(rules[rule]);
      const double total = std::accumulate(terms.begin(), terms.end(), 0.0);
      for (std::size_t trial = 0; trial < left_out; ++trial)
        outranking[trial][rule] += total - terms[seed_of(trial)] > own_scores[trial][rule] ? 1 : 0;
    }
  }

  float best = 0;
  double least_cost = std::numeric_limits<double>::infinity();
  for (std::size_t rule = 0; rule < rules.size(); ++rule) {
    double cost = -rules[rule].head_start;
    for (const auto& counts : outranking)
      cost += std::log(top_share + std::min(counts[rule] / (background.count() + 1), useless_share));
    if (cost < least_cost) best = rules[rule].sharpness;
    least_cost = std::min(least_cost, cost);
  }
  return best;
}

Vectors trained_directions(const Vectors& vectors, std::vector<Row> rows) {
  std::erase_if(rows, [&](Row row) { return inverse_length(vectors.row(row)) == 0; });
  // In one order, so that rounding does not depend on the caller's.
  std::ranges::sort(rows);
  return gather(vectors, rows, true);
}

}  // namespace

Query::Query(std::span<const float> vector) {
  const float inverse = inverse_length(vector);
  like_ = zero_vectors(inverse > 0 ? 1 : 0, vector.size());
  if (inverse > 0) add_scaled(like_.values, inverse, vector);
}

Query::Query(const Vectors& vectors, const Seeds& seeds, const Vectors& background)
    : like_(trained_directions(vectors, seeds.like)), unlike_(trained_directions(vectors, seeds.unlike)) {
  // Two seeds and an unlike one are an analogy, which only the sum answers.
  const std::size_t fewest_apart = unlike_.count() > 0 ? 3 : 2;
  if (like_.count() >= fewest_apart) sharpness_ = best_sharpness(like_, background);
  if (sharpness_ > 0 || like_.count() == 0) return;
  std::vector<float> sum(vectors.dimensions);
  for (Row seed = 0; seed < like_.count(); ++seed) add_scaled(sum, 1, like_.row(seed));
  for (Row seed = 0; seed < unlike_.count(); ++seed) add_scaled(sum, -1, unlike_.row(seed));
  *this = Query(sum);
}

float Query::similarity(std::span<const float> vector, float inverse_length) const {
  if (sharpness_ == 0) return dot(like_.values, vector) * inverse_length;
  const double like = kernel_sum(like_, vector, inverse_length, sharpness_);
  const double unlike = kernel_sum(unlike_, vector, inverse_length, sharpness_);
  return static_cast<float>(1 + std::log(like / like_.count()) / sharpness_ - unlike / (like + unlike));
}

}  // namespace n2v
