// A node is predicted by the turns on its path down a Huffman tree, one logistic prediction a fork.
//
// A path costs a dozen predictions, so light contexts are not worth theirs. A block of centres keeps each
// with the chance that word2vec's shrinking window gives its nearest centre, and divides its weights by that
// chance. Keeping a half or a third of those is faster still, but costs up to 0.02 of F1 on dense graphs.
#include <algorithm>
#include <array>

#include "train/huffman_tree.hpp"
#include "train/objective.hpp"

namespace n2v {
namespace {

using namespace simd;

// Turns one chunk's predictions of nodes into tiles about forks. Paths that have a stretch in common share
// its block of targets.
class PathTiler {
 public:
  PathTiler(const HuffmanTree& tree, const Model& model, Examples& examples)
      : tree_(tree), model_(model), examples_(examples), slots_(slot_count) {}

  // The four inputs of a block predict `node`, with these weights.
  void predict(std::uint32_t input, f32x4 weights, Node node) {
    for (const auto* stretch = &tree_.above_leaf(node); stretch->depth > 0;
         stretch = &tree_.above_fork(stretch->highest)) {
      // 1 for right, −1 for left, and 0 past the path's end.
      const f32x4 signs =
          (i32x4{1, 2, 4, 8} & stretch->turns) != 0 ? splat<f32x4>(1.0F) : splat<f32x4>(-1.0F);
      const f32x4 turns = masked(signs, i32x4{0, 1, 2, 3} < stretch->size());
      add_tile({turns * weights[0], turns * weights[1], turns * weights[2], turns * weights[3]}, input,
               slot_of(*stretch));
    }
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  static constexpr std::uint32_t slot_count = 2048;  // Several times the stretches of a chunk.

  struct Slot {
    std::uint32_t fork = none;  // The stretch's lowest.
    std::uint32_t block = 0;
    std::uint32_t last_tile = none;
  };

  Slot& slot_of(const HuffmanTree::Stretch& stretch) {
    Slot& slot = slots_[stretch.lowest % slot_count];
    if (slot.fork == stretch.lowest) return slot;
    const std::uint32_t block = examples_.targets.size() / 4;
    // Rows past the path's end repeat its last fork, which is in the cache anyway.
    std::array<Model::Row, 4> rows{};
    rows.fill(model_.target_row(stretch.lowest));
    for (std::uint32_t level = stretch.size() - 1, fork = stretch.lowest; level-- > 0;) {
      fork = tree_.above_fork(fork).lowest;
      rows[level] = model_.target_row(fork);
    }
    for (const Model::Row row : rows) examples_.targets.push_back(row);
    return slot = {stretch.lowest, block};
  }

  // Folds the weights into the last tile on their two blocks, unless that would cancel a left turn with a
  // right.
  void add_tile(const Square& weights, std::uint32_t input, Slot& slot) {
    std::vector<Tile>& tiles = examples_.tiles;
    if (slot.last_tile != none && tiles[slot.last_tile].input == input) {
      Square& earlier = tiles[slot.last_tile].weights;
      i32x4 opposed{};
      for (int row = 0; row < 4; ++row) opposed |= earlier[row] * weights[row] < 0;
      if (!any(opposed)) {
        for (int row = 0; row < 4; ++row) earlier[row] += weights[row];
        return;
      }
    }
    slot.last_tile = tiles.size();
    tiles.emplace_back(weights, input, slot.block);
  }

  const HuffmanTree& tree_;
  const Model& model_;
  Examples& examples_;
  // A cache by a fork's low bits, and not a map: a stretch that loses its slot merely gets a second block.
  std::vector<Slot> slots_;
};

class HierarchicalSoftmax final : public Objective {
 public:
  explicit HierarchicalSoftmax(std::span<const float> occurrences) : tree_(occurrences) {}

  void add_positions(Chunk& chunk, Random&) const override { chunk.pad_to_blocks(); }

  [[nodiscard]] std::span<const std::uint32_t> grouping_keys() const override { return tree_.codes(); }

  void make_examples(const Chunk& chunk, const Model& model, Random& random,
                     Examples& examples) const override {
    const std::vector<Tile> predictions = examples.tiles;
    examples.tiles.clear();
    examples.targets.clear();
    PathTiler tiler(tree_, model, examples);
    // The sample is systematic: a context is kept whenever the chances so far add up to another 1.
    double chances_so_far = random.uniform();
    for (const auto& [rows, input, target] : predictions) {
      const f32x4 heaviest = max(max(rows[0], rows[1]), max(rows[2], rows[3]));
      const f32x4 chances = min(heaviest, splat<f32x4>(1.0F));
      for (std::uint32_t lane = 0; lane < 4; ++lane) {
        chances_so_far += chances[lane];
        if (chances_so_far < 1) continue;
        chances_so_far -= 1;
        const f32x4 weights{rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
        tiler.predict(input, weights / chances[lane], chunk.nodes[4 * target + lane]);
      }
    }
  }

 private:
  HuffmanTree tree_;
};

}  // namespace

[[gnu::noinline]] std::unique_ptr<Objective> make_hierarchical_softmax(std::span<const float> occurrences) {
  return std::make_unique<HierarchicalSoftmax>(occurrences);
}

}  // namespace n2v
