#pragma once

#include <functional>
#include <utility>

#include "train/objective.hpp"

namespace n2v::test {

// word2vec's settings, at a size that is quick under the sanitizers.
inline TrainingOptions small_training() {
  return {.dimensions = 8,
          .window = 3,
          .epochs = 1,
          .negative = 5,
          .negative_exponent = 0.75,
          .learning_rate = 0.025};
}

// One logistic prediction, as in Tile.
struct Example {
  Model::Row input;
  Model::Row target;
  double weight;
};

// Shows each example that another objective makes from skip-gram's tiles to an observer.
class ObservedObjective final : public Objective {
 public:
  ObservedObjective(std::unique_ptr<Objective> inner, std::function<void(Example)> observe)
      : inner_(std::move(inner)), observe_(std::move(observe)) {}

  void add_positions(Chunk& chunk, Random& random) const override { inner_->add_positions(chunk, random); }
  [[nodiscard]] float control_prediction(float mean) const override {
    return inner_->control_prediction(mean);
  }
  [[nodiscard]] double rate_factor(float prediction) const override {
    return inner_->rate_factor(prediction);
  }

  void make_examples(const Chunk& chunk, const Model& model, Random& random,
                     Examples& examples) const override {
    inner_->make_examples(chunk, model, random, examples);
    for (const Tile& tile : examples.tiles) {
      for (int pair = 0; pair < 16; ++pair) {
        const float weight = tile.weights[pair / 4][pair % 4];
        if (weight == 0) continue;
        observe_({Model::input_row(chunk.nodes[tile.input * 4 + pair / 4]),
                  examples.targets[tile.target * 4 + pair % 4], weight});
      }
    }
  }

 private:
  std::unique_ptr<Objective> inner_;
  std::function<void(Example)> observe_;
};

}  // namespace n2v::test
