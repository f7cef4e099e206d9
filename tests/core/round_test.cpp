// The update of docs/architecture.md, stated plainly in doubles, beside the fixed-point one.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <map>
#include <numeric>
#include <valarray>

#include "train/rounds.hpp"
#include "training.hpp"
#include "walk/sequence_corpus.hpp"

using namespace n2v;
using test::Example;

namespace {

using Vector = std::valarray<double>;

constexpr Node nodes = 120;
constexpr std::uint32_t dimensions = 24;

double dot(const Vector& a, const Vector& b) { return (a * b).sum(); }

Vector vector_of(const Lanes* row) {
  Vector values(dimensions);
  for (std::uint32_t at = 0; at < dimensions; ++at) {
    const std::int16_t value = row[at / 8][at % 8];
    values[at] = value_unit * value;
  }
  return values;
}

std::vector<Vector> rows_of(const Model& model) {
  std::vector<Vector> rows(2 * std::size_t{nodes});
  for (Model::Row row = 0; row < rows.size(); ++row) rows[row] = vector_of(model[row]);
  return rows;
}

struct Side {
  Vector mean;
  double spread;
};

// What is fixed before a round starts.
struct Frozen {
  std::vector<Vector> rows;
  Side inputs;
  Side targets;
  double control;
  double rate;
  bool tied;
};

// What a round adds to each row.
std::map<Model::Row, Vector> plain_round(const Frozen& frozen, const Regime& regime,
                                         const std::vector<Example>& examples) {
  std::map<Model::Row, Vector> changes;
  std::map<Model::Row, double> errors;
  for (const auto& [input, target, weight] : examples) {
    const double prediction = 1 / (1 + std::exp(-dot(frozen.rows[input], frozen.rows[target])));
    const double gradient = std::abs(weight) * ((weight > 0 ? 1 : 0) - prediction);
    const double control = weight < 0 ? -weight * frozen.control : 0;
    const auto add = [&](Model::Row row, const Vector& partner, const Vector& mean_partner) {
      changes.try_emplace(row, dimensions).first->second +=
          frozen.rate * (gradient * partner + control * (partner - mean_partner));
      errors[row] += std::abs(gradient);
    };
    add(input, frozen.rows[target], frozen.targets.mean);
    add(target, frozen.rows[input], frozen.inputs.mean);
  }
  for (auto& [row, change] : changes) {
    const auto [mean, spread] = Model::is_input(row) ? frozen.targets : frozen.inputs;
    const double pull = frozen.rate * errors[row];
    const double squared_length = dot(change, change) / std::pow(regime.longest_step, 2);
    const auto damping = [&](double variance, double step) {
      const double curvature = std::max<double>(variance, frozen.tied ? tuning::least_tied_variance : 0);
      return step / std::sqrt(1 + std::pow(pull * step * curvature, 2) + squared_length);
    };
    const double step = Model::is_input(row) ? regime.input_step_along_mean : regime.target_step_along_mean;
    const Vector along = dot(change, mean) / dot(mean, mean) * mean;
    change = damping(tuning::variance_per_spread * spread, 1) * (change - along) +
             damping(spread + dot(mean, mean), step) * along;
  }
  return changes;
}

// Each sequence stays within one of four groups, whose first nodes are frequent enough to be damped hard.
Sequences grouped_sequences(Random random) {
  Sequences sequences;
  for (std::uint32_t sequence = 0; sequence < 200; ++sequence) {
    for (int at = 0; at < 120; ++at)
      sequences.nodes.push_back(4 * random.below(1 + random.below(nodes / 4)) + sequence % 4);
    sequences.offsets.push_back(sequences.nodes.size());
  }
  return sequences;
}

}  // namespace

TEST_CASE("a whole round is the plain one: scores, control variate, sums and damping") {
  TrainingOptions options = test::small_training();
  options.dimensions = dimensions;
  options.seed = GENERATE(1, 3);
  options.tied = GENERATE(false, true);
  options.window = GENERATE(3, 100);
  const Regime& regime = options.seed == 3 ? bursty_regime : usual_regime;
  CAPTURE(options.seed, options.tied, options.window);
  Execution execution;
  const SequenceCorpus corpus(grouped_sequences(Random(options.seed)), nodes, options.seed);
  const auto counts = corpus.occurrences(execution);
  const auto keep = keep_chances(counts, 0, 1);
  std::vector<Example> examples;
  const test::ObservedObjective objective(make_objective(counts, keep, options, regime),
                                          [&](Example example) { examples.push_back(example); });
  Model model(nodes, options, execution);
  Rounds rounds(options, regime, objective, 4, model, execution);
  Batcher batcher(corpus, options, regime, 1, keep, std::accumulate(counts.begin(), counts.end(), 0.0));
  REQUIRE(batcher.advance(execution));
  std::uint32_t chunk = 0;
  for (int round = 0; round < 8; ++round) chunk += rounds.run(batcher, chunk);

  const auto side = [](const RowMoments& moments) {
    return Side{vector_of(moments.mean()), moments.spread()};
  };
  const Frozen frozen{rows_of(model),
                      side(rounds.moments().inputs),
                      side(rounds.moments().targets),
                      rounds.control_prediction(),
                      options.learning_rate * rounds.rate_schedule(batcher.progress(chunk)),
                      options.tied};
  REQUIRE(frozen.control > 0.01);
  examples.clear();
  REQUIRE(rounds.run(batcher, chunk) == 4);

  const auto wanted = plain_round(frozen, regime, examples);
  const auto after = rows_of(model);
  double squared_error = 0;
  double squared_change = 0;
  for (Model::Row row = 0; row < after.size(); ++row) {
    Vector error = after[row] - frozen.rows[row];
    if (wanted.contains(row)) {
      error -= wanted.at(row);
      squared_change += dot(wanted.at(row), wanted.at(row));
    }
    squared_error += dot(error, error);
  }
  // The kernel rounds at random, and its sigmoid is within 0.008 of the true one. That weighs more with tied
  // vectors, whose positive and negative gradients nearly cancel.
  CHECK(std::sqrt(squared_error / squared_change) < (options.tied ? 0.1 : 0.05));
}
