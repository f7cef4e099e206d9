// The trainer does word2vec's work in expectation. These tests add up what it is asked to do.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <map>

#include "../kernel/reference.hpp"
#include "train/learner.hpp"
#include "training.hpp"
#include "walk/sequence_corpus.hpp"

using namespace n2v;
using Catch::Approx;

namespace {

// The total weight of each (centre, context) pair, and of each negative.
struct Tally {
  std::map<std::pair<Node, Node>, double> positives;
  std::map<Node, double> negatives;
};

Tally tally(const Sequences& sequences, Node nodes, const TrainingOptions& options, std::uint32_t epochs) {
  Execution execution;
  const SequenceCorpus corpus(sequences, nodes, 1);
  const auto counts = corpus.occurrences(execution);
  const auto keep = keep_chances(counts, options.subsample, epochs);
  Tally result;
  const test::ObservedObjective objective(
      make_objective(counts, keep, options, usual_regime), [&](test::Example example) {
        const Node target = Model::node_of(example.target);
        if (example.weight > 0) result.positives[{Model::node_of(example.input), target}] += example.weight;
        if (example.weight < 0) result.negatives[target] -= example.weight;
      });
  const Model model(nodes, options, execution);
  const auto learner = make_skip_gram(model, objective, options);
  Batcher batcher(corpus, options, usual_regime, epochs, keep, sequences.nodes.size());
  Chunk chunk;
  Updates updates;
  Random random(2);
  while (batcher.advance(execution)) {
    for (std::uint32_t index = 0; index < batcher.chunk_count(); ++index) {
      batcher.assemble(index, chunk);
      learner->learn(chunk, 0, {}, false, Random(random.next()), updates);
    }
  }
  return result;
}

// Nodes 0 to count - 1 in order, in sequences of one length.
Sequences counting(Node count, Node length) {
  Sequences sequences;
  for (Node node = 0; node < count; ++node) {
    sequences.nodes.push_back(node);
    if ((node + 1) % length == 0) sequences.offsets.push_back(node + 1);
  }
  return sequences;
}

template <class Map>
double total(const Map& weights) {
  double sum = 0;
  for (const auto& entry : weights) sum += entry.second;
  return sum;
}

}  // namespace

TEST_CASE("the kernel agrees with a pair-by-pair gradient step") {
  const std::uint32_t dimensions = GENERATE(from_range(test::kernel_dimensions));
  CHECK(test::kernel_error(dimensions, GENERATE(0.0F, 0.2F)) < test::kernel_tolerance);
}

TEST_CASE("every context counts as in word2vec's shrinking window, where long sequences are cut too") {
  const Node length = GENERATE(3, 10, 300);
  const int window = GENERATE(1, 5, 10, 25);
  CAPTURE(length, window);
  TrainingOptions options = test::small_training();
  options.window = window;
  constexpr std::uint32_t epochs = 60;
  const Tally result = tally(counting(300, length), 300, options, epochs);

  std::map<int, double> at_distance;
  bool crosses = false;
  for (const auto& [pair, weight] : result.positives) {
    crosses = crosses || pair.first / length != pair.second / length;
    at_distance[int(pair.second) - int(pair.first)] += weight / epochs;
  }
  CHECK_FALSE(crosses);
  CHECK(at_distance.size() == 2 * std::min<std::size_t>(window, length - 1));
  for (const auto& [offset, weight] : at_distance) {
    const int distance = std::abs(offset);
    const double pairs = 300.0 / length * (length - distance);
    CHECK(weight / pairs == Approx((window - distance + 1.0) / window).margin(0.03));
  }
}

TEST_CASE("negatives follow the noise distribution, `negative` of them for each context") {
  const double exponent = GENERATE(0.75, 0.0, -0.5);
  const double subsample = GENERATE(0.0, 0.01);
  CAPTURE(exponent, subsample);
  // Node k occurs about twice as often as node k + 1.
  Sequences sequences = counting(4000, 5);
  Random random(3);
  std::vector<double> counts(8);
  for (Node& node : sequences.nodes) ++counts[node = std::min(7, std::countr_zero(random.next()))];
  const Tally result = tally(
      sequences, 8,
      {.dimensions = 2, .window = 2, .negative = 7, .negative_exponent = exponent, .subsample = subsample},
      30);

  CHECK(total(result.negatives) / total(result.positives) == Approx(7).epsilon(0.02));
  double noise = 0;
  for (const double count : counts) noise += std::pow(count, exponent);
  for (const auto& [node, weight] : result.negatives) {
    CHECK(weight / total(result.negatives) == Approx(std::pow(counts[node], exponent) / noise).epsilon(0.08));
  }
}

TEST_CASE("hierarchical softmax makes one prediction for each bit of a Huffman code") {
  // Counts of 1, 1, 2, 4, 8 and 16 have codes of 5, 5, 4, 3, 2 and 1 bits: 62 bits for 32 occurrences.
  Sequences sequences = counting(32, 2);
  for (Node& node : sequences.nodes) node = std::bit_width(node);
  const Tally result = tally(
      sequences, 6, {.dimensions = 2, .window = 1, .objective = ObjectiveKind::hierarchical_softmax}, 1);
  CHECK(total(result.positives) + total(result.negatives) == Approx(62));
}

TEST_CASE("hierarchical softmax thins light contexts, and keeps their expected weight") {
  // Sixty-four nodes of equal count have codes of 6 bits.
  constexpr int window = 10;
  constexpr std::uint32_t epochs = 200;
  const Tally result =
      tally(counting(64, 64), 64,
            {.dimensions = 2, .window = window, .objective = ObjectiveKind::hierarchical_softmax}, epochs);
  double pairs = 0;
  for (int distance = 1; distance <= window; ++distance)
    pairs += 2 * (64 - distance) * (window - distance + 1.0) / window;
  CHECK((total(result.positives) + total(result.negatives)) / epochs == Approx(6 * pairs).epsilon(0.01));
}

TEST_CASE("subsampling keeps nodes by word2vec's formula") {
  const auto keep = keep_chances(std::vector<float>{900, 99, 1}, 0.01, 1);
  CHECK(keep[0] == Approx((std::sqrt(900 / 10.0) + 1) * 10 / 900));
  CHECK(keep[1] == Approx((std::sqrt(99 / 10.0) + 1) * 10 / 99));
  CHECK(keep[2] == 1);
}
