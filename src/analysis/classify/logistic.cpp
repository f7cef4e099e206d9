#include "analysis/classify/logistic.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "linalg/eigen.hpp"
#include "linalg/lbfgs.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

// Labels are fitted this many at a time, so that a row's targets are the bits of one word.
constexpr Label labels_at_once = 64;
// A block of rows is used for the margins and then for the gradients while it is in the cache.
constexpr std::size_t block = 64;
// The rows are shared out among the threads in runs of blocks, each of which keeps a gradient of its own.
constexpr std::size_t most_runs = 64;
constexpr std::size_t fewest_blocks_a_run = 4;
// A search ends when its gradient is below this many standard deviations of its label. Most take a few dozen
// evaluations.
constexpr double tolerance = 1e-3;
constexpr double usual_evaluations = 25;
constexpr std::size_t most_evaluations = 500;
// The log-odds of a label that all rows have. Of one that none has, they are the negative.
constexpr float certain = 80;
// e to this power is as good as 0, and keeps clear of slow subnormal numbers.
constexpr float least_exponent = -30;
// The log-loss curves by at most this much for each row. The penalty's curvature is measured against it.
constexpr double most_curvature = 0.25;

// One label's search. Its point is the weights, and then the bias.
struct Fit {
  Label label;
  Lbfgs search;
  std::vector<float> gradient;
};

// Turns a strip of products w·x into residuals σ(w·x + bias) − target, and adds up each fit's loss and
// residuals. With z the margin and e = exp(−|z|), the loss is log(1 + e), plus |z| if z has the wrong sign.
void to_residuals(std::span<float> values, const std::uint64_t* targets, std::span<Fit* const> fits,
                  double* losses, float* sums) {
  const std::size_t count = values.size() / strip_width;
  std::array<float, strip_width> biases{};
  for (std::size_t lane = 0; lane < fits.size(); ++lane) biases[lane] = fits[lane]->search.point().back();
  for (std::size_t at = 0; at < values.size(); at += 4) {
    simd::store(&values[at], simd::load(&values[at]) + simd::load(&biases[at % strip_width]));
  }
  std::array<float, block * strip_width> powers;
  as_writable_array({powers.data(), values.size()}) = (-as_array(values).abs()).max(least_exponent).exp();

  for (std::size_t first = 0; first < fits.size(); first += 4) {
    std::array<Label, 4> bits{};
    for (std::size_t lane = 0; lane < 4 && first + lane < fits.size(); ++lane) {
      bits[lane] = fits[first + lane]->label % labels_at_once;
    }
    // A block's factors 1 + e multiply to at most 2^64, so one logarithm serves them all.
    simd::f32x4 wrong{}, sum{}, product = sum + 1;
    for (std::size_t row = 0; row < count; ++row) {
      const auto target_in = [&](Label bit) { return static_cast<int>(targets[row] >> bit) & 1; };
      const simd::f32x4 target = __builtin_convertvector(
          simd::i32x4{target_in(bits[0]), target_in(bits[1]), target_in(bits[2]), target_in(bits[3])},
          simd::f32x4);
      const std::size_t at = row * strip_width + first;
      const simd::f32x4 z = simd::load(&values[at]);
      const simd::f32x4 e = simd::load(&powers[at]);
      const simd::f32x4 residual = (z > 0 ? simd::f32x4{} + 1 : e) / (1 + e) - target;
      wrong += (z > 0 ? z : simd::f32x4{}) - target * z;
      product *= 1 + e;
      sum += residual;
      simd::store(&values[at], residual);
    }
    for (std::size_t lane = 0; lane < 4; ++lane) {
      losses[first + lane] += wrong[lane] + std::log(double{product[lane]});
      sums[first + lane] += sum[lane];
    }
  }
}

// The mean penalised log-loss of many labels, evaluated together.
class Objective {
 public:
  Objective(const Vectors& features, std::span<const Row> rows, Execution& execution)
      : execution_(execution),
        points_(gather(features, rows, false)),
        // Centring only moves the free bias, and rescaling is undone in the penalty. Both speed up the
        // search.
        standardization_(standardize(points_, 1 / most_curvature / rows.size())),
        targets_(rows.size()),
        grain_(block * std::max(fewest_blocks_a_run, rows.size() / (block * most_runs) + 1)),
        runs_((rows.size() + grain_ - 1) / grain_),
        panel_(features.dimensions, labels_at_once),
        gradients_(zero_vectors(runs_, (features.dimensions + 1) * labels_at_once)),
        losses_(runs_ * labels_at_once),
        columns_(execution.threads() * features.dimensions) {}

  // Takes as targets the labels from `first`.
  void set_targets(const LabelSets& labels, std::span<const Row> rows, Label first) {
    for (std::size_t at = 0; at < rows.size(); ++at) {
      targets_[at] = 0;
      for (const Label label : labels.of(rows[at])) {
        if (label - first < labels_at_once) targets_[at] |= std::uint64_t{1} << (label - first);
      }
    }
  }

  // Evaluates each search's point, and tells it the outcome.
  void advance(std::span<Fit* const> fits) {
    panel_.clear();
    for (const Fit* fit : fits) panel_.add(fit->search.point().first(points_.dimensions));
    execution_.for_ranges(points_.count(), grain_, [&](std::size_t begin, std::size_t end, unsigned thread) {
      const std::size_t run = begin / grain_;
      std::ranges::fill(writable_row(gradients_, run).first(strips_for(fits.size()) * strip_size()), 0.0F);
      std::fill_n(&losses_[run * labels_at_once], labels_at_once, 0.0);
      for (std::size_t first = begin; first < end; first += block) {
        add_block(first, std::min(block, end - first), fits, thread);
      }
    });
    execution_.for_each(fits.size(), [&](std::size_t slot, unsigned) { step(*fits[slot], slot); });
  }

  // Writes a search's result in terms of the original features.
  void store(const Fit& fit, LinearModel& model) const {
    const auto point = fit.search.point();
    const auto weights = writable_row(model.weights, fit.label);
    add_scaled(weights, static_cast<float>(1 / standardization_.deviation), point.first(weights.size()));
    model.biases[fit.label] = point.back() - dot(weights, standardization_.mean);
  }

 private:
  [[nodiscard]] std::size_t strip_size() const { return (points_.dimensions + 1) * strip_width; }

  void add_block(std::size_t first, std::size_t count, std::span<Fit* const> fits, unsigned thread) {
    const std::size_t dimensions = points_.dimensions;
    const std::size_t run = first / grain_;
    std::array<const float*, block> rows{};
    for (std::size_t at = 0; at < count; ++at) rows[at] = points_.row(first + at).data();
    const auto columns = std::span(columns_).subspan(thread * dimensions, dimensions);
    for (std::size_t k = 0; k < dimensions; ++k) columns[k] = rows[0] + k;

    for (std::size_t strip = 0; strip < strips_for(fits.size()); ++strip) {
      std::array<float, block * strip_width> buffer{};
      const auto values = std::span(buffer).first(count * strip_width);
      multiply({rows.data(), count}, 1, panel_.strip(strip), values.data(), strip_width);
      float* gradient = &writable_row(gradients_, run)[strip * strip_size()];
      const std::size_t slot = strip * strip_width;
      to_residuals(values, &targets_[first], fits.subspan(slot, std::min(strip_width, fits.size() - slot)),
                   &losses_[run * labels_at_once + slot], gradient + dimensions * strip_width);
      multiply(columns, dimensions, values, gradient, strip_width);
    }
  }

  // Adds up a fit's loss and gradient over the runs, with the penalty, and takes its next step.
  void step(Fit& fit, std::size_t slot) const {
    const auto penalty = static_cast<float>(1 / (standardization_.deviation * standardization_.deviation));
    const auto weights = fit.search.point().first(points_.dimensions);
    double loss = 0.5 * penalty * dot(weights, weights);
    std::ranges::fill(fit.gradient, 0.0F);
    add_scaled(std::span(fit.gradient).first(weights.size()), penalty, weights);
    for (std::size_t run = 0; run < runs_; ++run) {
      loss += losses_[run * labels_at_once + slot];
      const float* part = &gradients_.row(run)[slot / strip_width * strip_size() + slot % strip_width];
      for (std::size_t k = 0; k < fit.gradient.size(); ++k) fit.gradient[k] += part[k * strip_width];
    }
    scale(fit.gradient, 1.0F / points_.count());
    fit.search.advance(loss / points_.count(), fit.gradient);
  }

  Execution& execution_;
  Vectors points_;
  Standardization standardization_;
  std::vector<std::uint64_t> targets_;
  std::size_t grain_;
  std::size_t runs_;
  Columns panel_;
  Vectors gradients_;  // Each run of rows sums its own, as strips.
  std::vector<double> losses_;
  std::vector<const float*> columns_;
};

}  // namespace

std::vector<std::uint32_t> LabelSets::tally(std::span<const Row> rows) const {
  std::vector<std::uint32_t> counts(count);
  for (const Row row : rows) {
    for (const Label label : of(row)) ++counts[label];
  }
  return counts;
}

double logistic_bytes(std::size_t rows, std::size_t dimensions, Label labels) {
  return 4.0 * (dimensions + 3) * (1.0 * rows + labels + labels_at_once * (most_runs + 30));
}

LinearModel fit_logistic(const Vectors& features, const LabelSets& labels, std::span<const Row> rows,
                         const Stage& stage) {
  const std::vector<std::uint32_t> counts = labels.tally(rows);
  Objective objective(features, rows, stage.execution);
  LinearModel model{zero_vectors(labels.count, features.dimensions), std::vector<float>(labels.count)};

  for (Label first = 0; first < labels.count; first += labels_at_once) {
    const Label end = std::min(labels.count, first + labels_at_once);
    std::vector<Fit> fits;
    for (Label label = first; label < end; ++label) {
      if (counts[label] == 0 || counts[label] == rows.size()) {
        model.biases[label] = counts[label] == 0 ? -certain : certain;
        continue;
      }
      const double share = static_cast<double>(counts[label]) / rows.size();
      std::vector<float> start(features.dimensions + 1);
      start.back() = static_cast<float>(std::log(share / (1 - share)));
      // A rare label's gradient is small from the start, so its tolerance is too.
      fits.push_back(
          {label, Lbfgs(start, static_cast<float>(tolerance * std::sqrt(share * (1 - share)))), start});
    }
    objective.set_targets(labels, rows, first);
    const Stage part = stage.between(1.0 * first / labels.count, 1.0 * end / labels.count);
    std::vector<Fit*> active(fits.size());
    std::ranges::transform(fits, active.begin(), [](Fit& fit) { return &fit; });
    for (std::size_t evaluations = 0; evaluations < most_evaluations && !active.empty(); ++evaluations) {
      part.report(1 - std::exp(evaluations / -usual_evaluations));
      objective.advance(active);
      std::erase_if(active, [](const Fit* fit) { return fit->search.done(); });
    }
    for (const Fit& fit : fits) objective.store(fit, model);
  }
  return model;
}

}  // namespace n2v
