#pragma once

#include <memory>
#include <vector>

#include "train/feed.hpp"
#include "train/kernel.hpp"
#include "train/model.hpp"

namespace n2v {

// What is to be learnt from one chunk. The architecture writes the tiles, each weight saying how
// often an input should predict the node at a position. The objective then rewrites them as logistic
// predictions about rows of the model.
struct Lesson {
  std::vector<Tile> tiles;
  std::vector<Model::Row> targets;
};

// How a node is predicted. Several threads may call it at once.
class Predictor {
 public:
  virtual ~Predictor() = default;

  // Adds any positions that it needs, and pads the chunk to whole blocks.
  virtual void complete(Chunk& chunk, Random& random) const = 0;

  // A key for each node, if nodes whose keys are close are cheaper to predict in one block.
  [[nodiscard]] virtual std::span<const std::uint32_t> grouping_keys() const { return {}; }

  // Rewrites the lesson's tiles and fills its targets.
  virtual void pose(const Chunk& chunk, const Model& model, Random& random, Lesson& lesson) const = 0;
};

std::unique_ptr<Predictor> make_negative_sampling(std::span<const float> occurrences,
                                                  std::span<const float> keep,
                                                  const TrainingOptions& options);

std::unique_ptr<Predictor> make_hierarchical_softmax(std::span<const float> occurrences);

}  // namespace n2v
