#pragma once

#include <memory>
#include <vector>

#include "train/batcher.hpp"
#include "train/kernel.hpp"
#include "train/model.hpp"

namespace n2v {

// The training examples of one chunk. The architecture writes the tiles, each weight saying how often an
// input should predict the node at a position. The objective then rewrites them as logistic predictions
// about rows of the model, which it lists in `targets`.
struct Examples {
  std::vector<Tile> tiles;
  std::vector<Model::Row> targets;
};

// How a node is predicted: by negative sampling or by hierarchical softmax. Several threads may call it.
class Objective {
 public:
  virtual ~Objective() = default;

  // Adds any positions that it needs, and pads the chunk to whole blocks.
  virtual void add_positions(Chunk& chunk, Random& random) const = 0;

  // A key for each node, if nodes whose keys are close are cheaper to predict in one block.
  [[nodiscard]] virtual std::span<const std::uint32_t> grouping_keys() const { return {}; }

  // Rewrites the tiles, and fills the targets.
  virtual void make_examples(const Chunk& chunk, const Model& model, Random& random,
                             Examples& examples) const = 0;

  // The prediction for the control variate, given the last round's mean σ of negatives. Zero turns it off.
  [[nodiscard]] virtual float control_prediction(float /*mean*/) const { return 0; }

  // What the learning rate should be multiplied by, at that prediction.
  [[nodiscard]] virtual double rate_factor(float /*prediction*/) const { return 1; }
};

// `occurrences` counts each node in an epoch, and `keep` is its chance of surviving subsampling.
std::unique_ptr<Objective> make_objective(std::span<const float> occurrences, std::span<const float> keep,
                                          const TrainingOptions& options, const Regime& regime);

// Bounds on what an objective makes of each position of a chunk, for estimates of memory.
struct ObjectiveCost {
  double rows;
  double tiles_per_block_pair;
};

ObjectiveCost objective_cost(const TrainingOptions& options);

// The two that `make_objective` chooses from.
std::unique_ptr<Objective> make_negative_sampling(std::span<const float> occurrences,
                                                  std::span<const float> keep, const TrainingOptions& options,
                                                  const Regime& regime);
std::unique_ptr<Objective> make_hierarchical_softmax(std::span<const float> occurrences);

}  // namespace n2v
