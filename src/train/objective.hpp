#pragma once

#include <ankerl/unordered_dense.h>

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

  // Working space for the objective.
  std::vector<Tile> spare_tiles;
  std::vector<simd::f32x4> per_input;
  std::vector<simd::f32x4> per_target;
  std::vector<std::uint32_t> path_blocks;
  std::vector<std::uint32_t> last_tile;  // For each block of targets.
  std::vector<std::uint32_t> path_ends;
  ankerl::unordered_dense::map<std::uint32_t, std::uint32_t> block_of_fork;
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
