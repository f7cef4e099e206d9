#include "analysis/links/choice_model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "linalg/decompositions.hpp"
#include "linalg/dense.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

// 1 / the prior's variance. The prior weighs about as much as a few dozen choices.
constexpr double prior_precision = 4;
constexpr std::size_t most_evaluations = 12;
constexpr double negligible_gain = 0.5;  // In log-likelihood.
constexpr float backtrack = 0.3F;        // What is tried of a step that made the fit worse.

// Keeps a regression on columns that are constant, or copies of each other, well defined.
constexpr double ridge = 1e-3;

constexpr std::size_t choices_a_task = 32;

// Sums over choices, each weighted by how often any of its rows was chosen.
struct Moments {
  explicit Moments(std::size_t columns) : gradient(columns), covariance(columns * columns) {}

  double loss = 0;  // The negative log-likelihood.
  double count = 0;
  std::vector<float> gradient;
  std::vector<float> covariance;  // The lower triangle, by rows. It is the loss's Hessian.

  void add(const Choice& choice, std::span<const float> weights, std::vector<float>& chances) {
    const std::size_t columns = weights.size();
    const std::size_t rows = choice.table.count();
    const float log_total = choice_chances(choice.table, rows, weights, chances);
    const float times = std::accumulate(choice.chosen.begin(), choice.chosen.end(), 0.0F);
    count += times;
    std::vector<float> mean(columns);
    for (Row row = 0; row < rows; ++row) {
      add_scaled(mean, chances[row], choice.table.row(row));
      if (choice.chosen[row] == 0) continue;
      loss += choice.chosen[row] * (log_total - dot(weights, choice.table.row(row)));
      add_scaled(gradient, -choice.chosen[row], choice.table.row(row));
    }
    add_scaled(gradient, times, mean);
    for (Row row = 0; row < rows; ++row) {
      const float* x = choice.table.row(row).data();
      for (std::size_t i = 0; i < columns; ++i) {
        const float factor = times * chances[row] * (x[i] - mean[i]);
        for (std::size_t j = 0; j <= i; j += 4) {
          float* sums = &covariance[i * columns + j];
          simd::store(sums, simd::load(sums) + factor * (simd::load(x + j) - simd::load(&mean[j])));
        }
      }
    }
  }

  [[nodiscard]] float covariance_of(std::size_t i, std::size_t j) const {
    return covariance[std::max(i, j) * gradient.size() + std::min(i, j)];
  }
};

Moments moments_of(std::span<const Choice> choices, std::span<const float> weights, const Stage& stage) {
  Moments total(weights.size());
  std::vector<Moments> parts((choices.size() + choices_a_task - 1) / choices_a_task, total);
  stage.for_ranges(choices.size(), choices_a_task, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<float> chances;
    for (std::size_t at = begin; at < end; ++at)
      parts[begin / choices_a_task].add(choices[at], weights, chances);
  });
  for (const Moments& part : parts) {
    total.loss += part.loss;
    total.count += part.count;
    add_scaled(total.gradient, 1, part.gradient);
    add_scaled(total.covariance, 1, part.covariance);
  }
  return total;
}

// Solves (covariance + diagonal × I) x = right. With the Cholesky factor R, x = R⁻¹ R⁻ᵀ right.
std::vector<float> solve(const Moments& moments, double diagonal, std::span<const float> right) {
  const std::size_t size = right.size();
  std::vector<double> matrix(size * size);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j)
      matrix[i * size + j] = moments.covariance_of(i, j) + (i == j ? diagonal : 0);
  }
  const std::vector<double> inverse = inverse_cholesky_factor(std::move(matrix), size);
  const Vectors columns{size, {inverse.begin(), inverse.end()}};
  std::vector<float> solution(size);
  for (Row at = 0; at < size; ++at) add_scaled(solution, dot(columns.row(at), right), columns.row(at));
  return solution;
}

}  // namespace

float choice_chances(const Vectors& table, std::size_t rows, std::span<const float> weights,
                     std::vector<float>& chances) {
  chances.resize(rows);
  for (Row row = 0; row < rows; ++row) chances[row] = dot(weights, table.row(row));
  const float highest = std::ranges::max(chances);
  float total = 0;
  for (float& chance : chances) total += chance = std::exp(chance - highest);
  scale(chances, 1 / total);
  return highest + std::log(total);
}

std::vector<float> fit_choices(std::span<const Choice> choices, std::span<const float> prior,
                               const Stage& stage) {
  std::vector<float> best(prior.begin(), prior.end());
  std::vector<float> step(prior.size());
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t evaluation = 0; evaluation < most_evaluations; ++evaluation) {
    std::vector<float> trial = best;
    add_scaled(trial, -1, step);
    Moments moments = moments_of(choices, trial, stage.part(evaluation, most_evaluations));
    std::vector<float> shift = trial;
    add_scaled(shift, -1, prior);
    const double loss = moments.loss + prior_precision / 2 * dot(shift, shift);
    if (!(loss < least)) {
      scale(step, backtrack);
      continue;
    }
    least = loss;
    best = trial;
    add_scaled(moments.gradient, prior_precision, shift);
    step = solve(moments, prior_precision, moments.gradient);
    if (dot(step, moments.gradient) / 2 < negligible_gain) break;
  }
  return best;
}

ColumnRegression regress_column(std::span<const Choice> choices, std::span<const float> weights,
                                std::size_t column, const Stage& stage) {
  Moments moments = moments_of(choices, weights, stage);
  scale(moments.covariance, static_cast<float>(1 / std::max(moments.count, 1.0)));
  const std::size_t size = weights.size();
  // Takes the column out of the covariance, which leaves that of the others.
  std::vector<float> shared(size);
  for (std::size_t i = 0; i < size; ++i)
    shared[i] = std::exchange(moments.covariance[std::max(i, column) * size + std::min(i, column)], 0);
  const float variance = std::exchange(shared[column], 0);

  double score_variance = ridge;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j)
      score_variance += weights[i] * moments.covariance_of(i, j) * weights[j];
  }
  ColumnRegression found{solve(moments, ridge, shared)};
  found.deviation = std::sqrt(std::max(0.0F, variance - dot(found.coefficients, shared)));
  found.slope = static_cast<float>(dot(weights, shared) / score_variance);
  return found;
}

}  // namespace n2v
