#include "analysis/classify/classify.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/memory.hpp"

namespace n2v {
namespace {

constexpr std::size_t rows_a_report = 256;

// e to a higher power would overflow a float.
constexpr float highest_exponent = 80;

std::vector<Row> labelled_rows(const LabelSets& labels) {
  std::vector<Row> rows = all_rows(labels.offsets.size() - 1);
  std::erase_if(rows, [&](Row row) { return labels.of(row).empty(); });
  return rows;
}

// Fits on `train`, and gives `visit` the log-odds of every label for each of `rows`, in order.
void fit_and_apply(const Vectors& vectors, const LabelSets& labels, std::span<const Row> train,
                   std::span<const Row> rows, const Stage& stage, const Scanner::Visit& visit) {
  require_memory(logistic_bytes(train.size(), vectors.dimensions, 2 * labels.count),
                 "Use fewer labelled nodes.");
  const LinearModel model = fit_logistic(vectors, labels, train, stage.between(0, 0.95));
  Scanner(labels.count)
      .scan(vectors, rows, Columns(model.weights), [&](std::size_t position, std::span<float> odds) {
        if (position % rows_a_report == 0) stage.report(0.95 + 0.05 * position / rows.size());
        add_scaled(odds, 1, model.biases);
        visit(position, odds);
      });
}

// Strikes out the highest score, and gives its label.
Label take_best(std::span<float> scores) {
  const auto best = std::ranges::max_element(scores);
  *best = std::numeric_limits<float>::lowest();
  return best - scores.begin();
}

class Confusion {
 public:
  explicit Confusion(Label count) : hits_(count), positives_(count) {}

  void add(std::span<const Label> truth, std::span<float> scores) {
    for (const Label label : truth) {
      const Label guess = take_best(scores);
      ++positives_[label];
      ++positives_[guess];
      hits_[guess] += std::ranges::count(truth, guess);
    }
  }

  // F1 = 2 × true positives / (actual positives + predicted positives)
  [[nodiscard]] F1 f1(std::span<const std::uint32_t> trained) const {
    double hits = 0, positives = 0, sum = 0, present = 0;
    for (Label label = 0; label < hits_.size(); ++label) {
      hits += hits_[label];
      positives += positives_[label];
      if (positives_[label] > 0) sum += 2.0 * hits_[label] / positives_[label];
      if (positives_[label] > 0 || trained[label] > 0) ++present;
    }
    return {2 * hits / positives, sum / present};
  }

 private:
  std::vector<std::uint32_t> hits_;
  std::vector<std::uint32_t> positives_;  // Each label's actual cases plus its predicted ones.
};

}  // namespace

Split random_split(const LabelSets& labels, double train_share, Random random) {
  std::vector<Row> rows = labelled_rows(labels);
  random.shuffle(rows);
  const auto cut = rows.begin() + std::clamp<std::ptrdiff_t>(train_share * rows.size(), 1, rows.size() - 1);
  return {{rows.begin(), cut}, {cut, rows.end()}};
}

SplitScore score_split(const Vectors& vectors, const LabelSets& labels, const Split& split,
                       const Stage& stage) {
  const std::vector<std::uint32_t> counts = labels.tally(split.train);
  Confusion model(labels.count);
  Confusion baseline(labels.count);
  fit_and_apply(vectors, labels, split.train, split.test, stage,
                [&](std::size_t position, std::span<float> odds) {
                  const auto truth = labels.of(split.test[position]);
                  model.add(truth, odds);
                  std::ranges::copy(counts, odds.begin());
                  baseline.add(truth, odds);
                });
  return {model.f1(counts), baseline.f1(counts)};
}

Predictions predict_labels(const Vectors& vectors, const LabelSets& labels, const Stage& stage) {
  const std::vector<Row> train = labelled_rows(labels);
  const bool multi_label = labels.labels.size() > train.size();
  std::vector<Row> rows = trained_rows(inverse_lengths(vectors));
  std::erase_if(rows, [&](Row row) { return !labels.of(row).empty(); });
  Predictions predictions;
  if (rows.empty()) return predictions;
  fit_and_apply(vectors, labels, train, rows, stage, [&](std::size_t position, std::span<float> odds) {
    float total = 0;
    for (float& value : odds) total += value = 1 / (1 + std::exp(std::min(-value, highest_exponent)));
    // Labels that exclude each other share a probability of 1.
    if (!multi_label) scale(odds, 1 / total);
    do {
      predictions.rows.push_back(rows[position]);
      predictions.probabilities.push_back(std::min(std::ranges::max(odds), 1.0F));
      predictions.labels.push_back(take_best(odds));
    } while (multi_label && std::ranges::max(odds) > 0.5F);
  });
  return predictions;
}

}  // namespace n2v
