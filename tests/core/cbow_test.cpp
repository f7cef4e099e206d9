// CBOW's running sums, against word2vec's loop over each window.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numeric>

#include "train/learner.hpp"
#include "training.hpp"

using namespace n2v;

namespace {

// Each input predicts its own centre, with no negatives.
class CentresOnly final : public Objective {
 public:
  void add_positions(Chunk& chunk, Random&) const override { chunk.pad_to_blocks(); }

  void make_examples(const Chunk& chunk, const Model& model, Random&, Examples& examples) const override {
    examples.targets.clear();
    for (const Node node : chunk.nodes) examples.targets.push_back(model.target_row(node));
  }
};

std::vector<double> values_of(const Lanes* row) {
  std::vector<double> values(8);
  for (int column = 0; column < 8; ++column) values[column] = row[0][column] * value_unit;
  return values;
}

}  // namespace

TEST_CASE("CBOW gives each member of a window the whole change to the window's mean") {
  constexpr Node nodes = 21;
  constexpr Node length = 7;
  constexpr float rate = 0.2F;
  // Neither shrinks in effect: the first cannot, and the second is all but sure to span its sequence.
  const std::uint32_t window = GENERATE(1U, 1U << 30);
  TrainingOptions options = test::small_training();
  options.window = window;
  Execution execution;
  Random random(1);
  Matrix start(nodes, options.dimensions);
  Chunk chunk;
  for (Node node = 0; node < nodes; ++node) {
    start.clear_row(node);
    for (float& value : start.row(node)) value = static_cast<float>(2 * random.uniform() - 1);
    chunk.nodes.push_back(node);
    chunk.sequences.push_back(static_cast<std::int32_t>(node / length));
    chunk.centres.push_back(1);
  }
  const Model model(std::move(start), 1, -0.5F, options, execution);

  std::vector<std::vector<double>> expected(nodes, std::vector<double>(8));
  for (Node centre = 0; centre < nodes; ++centre) {
    std::vector<Node> members;
    for (Node node = centre - centre % length; node / length == centre / length; ++node) {
      if (node != centre && std::max(node, centre) - std::min(node, centre) <= window)
        members.push_back(node);
    }
    const auto target = values_of(model[model.target_row(centre)]);
    double score = 0;
    for (const Node member : members) {
      const auto vector = values_of(model[Model::input_row(member)]);
      score += std::inner_product(vector.begin(), vector.end(), target.begin(), 0.0) / members.size();
    }
    for (const Node member : members) {
      for (int column = 0; column < 8; ++column)
        expected[member][column] += rate * target[column] / (1 + std::exp(score));
    }
  }

  const CentresOnly objective;
  Updates updates;
  make_cbow(model, objective, options)->learn(chunk, rate, {}, false, random, updates);
  for (Node node = 0; node < nodes; ++node) {
    const auto change = values_of(updates.share(0).changes + node * model.width());
    for (int column = 0; column < 8; ++column)
      CHECK(change[column] == Catch::Approx(expected[node][column]).margin(0.004));
  }
}
