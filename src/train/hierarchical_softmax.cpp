// A node is predicted by the turns on its path down a Huffman tree, one logistic prediction a fork.
#include <algorithm>
#include <array>
#include <numeric>

#include "train/objective.hpp"

namespace n2v {
namespace {

using namespace simd;

class HierarchicalSoftmax final : public Predictor {
 public:
  explicit HierarchicalSoftmax(std::span<const float> occurrences) : leaves_(occurrences.size()) {
    // Leaves in rising order make one queue, and the forks, which are made in rising order, another.
    std::vector<Node> order(leaves_);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Node node) { return occurrences[node]; });
    std::vector<double> weights(occurrences.begin(), occurrences.end());
    weights.resize(2 * leaves_ - 1);
    links_.resize(weights.size());
    std::uint32_t next_leaf = 0;
    std::uint32_t next_fork = leaves_;
    for (std::uint32_t fork = leaves_; fork < weights.size(); ++fork) {
      for (const bool right : {false, true}) {
        const bool leaf =
            next_leaf < leaves_ && (next_fork == fork || weights[order[next_leaf]] <= weights[next_fork]);
        const std::uint32_t child = leaf ? order[next_leaf++] : next_fork++;
        links_[child] = {.parent = fork, .turns = right};
        weights[fork] += weights[child];
      }
    }
    codes_.resize(links_.size());
    for (std::uint32_t child = links_.size() - 1; child-- > 0;) {
      Link& link = links_[child];
      const Link& above = links_[link.parent];
      link.depth = above.depth + 1;
      codes_[child] =
          codes_[link.parent] | (link.depth <= 32 ? std::uint32_t{link.turns} << (32 - link.depth) : 0);
      const unsigned level = above.depth % 4;
      link.turns = link.turns << level | (level == 0 ? 0 : above.turns);
      link.block_top = level == 0 ? link.parent : above.block_top;
    }
    codes_.resize(leaves_);
  }

  void complete(Chunk& chunk, Random&) const override { chunk.pad_to_blocks(); }

  [[nodiscard]] std::span<const std::uint32_t> grouping_keys() const override { return codes_; }

  void pose(const Chunk& chunk, const Model& model, Random&, Lesson& lesson) const override {
    trace_paths(chunk, model, lesson);
    std::swap(lesson.tiles, lesson.spare_tiles);
    lesson.tiles.clear();
    lesson.last_tile.assign(lesson.targets.size() / 4, UINT32_MAX);
    for (const auto& [rows, input, target] : lesson.spare_tiles) {
      for (std::uint32_t lane = 0; lane < 4; ++lane) {
        const f32x4 counts{rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
        if (!any(counts > 0)) continue;
        const std::uint32_t position = target * 4 + lane;
        for (std::uint32_t at = lesson.path_ends[position]; at < lesson.path_ends[position + 1]; ++at) {
          const f32x4 turns = lesson.per_target[at];
          const Square weights{turns * counts[0], turns * counts[1], turns * counts[2], turns * counts[3]};
          add_tile({weights, input, lesson.path_blocks[at]}, lesson);
        }
      }
    }
  }

 private:
  // From a leaf, or from fork k at index leaves_ + k, up to its parent. Paths are cut into blocks of
  // four forks from the root down.
  struct Link {
    std::uint32_t parent = 0;
    std::uint32_t block_top = 0;  // The highest fork of the parent's block.
    std::uint16_t depth = 0;
    std::uint8_t turns = 0;  // A bit for each fork of that block, down to the parent: 1 for right.
  };

  // Lists the blocks on each position's path. Paths share blocks, which are known by their lowest fork.
  void trace_paths(const Chunk& chunk, const Model& model, Lesson& lesson) const {
    auto& blocks = lesson.block_of_fork;
    blocks.clear();
    lesson.targets.clear();
    lesson.path_blocks.clear();
    lesson.per_target.clear();
    lesson.path_ends.assign(1, 0);
    for (const Node node : chunk.nodes) {
      for (const Link* link = &links_[node]; link->depth > 0; link = &links_[link->block_top]) {
        const int lowest = (link->depth - 1) % 4;
        const auto [known, is_new] = blocks.try_emplace(link->parent, blocks.size());
        if (is_new) {
          std::array<Model::Row, 4> rows{};
          rows.fill(model.target_row(link->parent - leaves_));
          for (std::uint32_t level = lowest, fork = link->parent; level-- > 0;) {
            fork = links_[fork].parent;
            rows[level] = model.target_row(fork - leaves_);
          }
          for (const Model::Row row : rows) lesson.targets.push_back(row);
        }
        const f32x4 signs = (i32x4{1, 2, 4, 8} & link->turns) != 0 ? splat<f32x4>(1.0F) : splat<f32x4>(-1.0F);
        lesson.path_blocks.push_back(known->second);
        lesson.per_target.push_back(masked(signs, i32x4{0, 1, 2, 3} <= lowest));
      }
      lesson.path_ends.push_back(lesson.path_blocks.size());
    }
  }

  // Folds a tile into the last one on its two blocks, unless that would cancel a left turn with a right.
  static void add_tile(const Tile& tile, Lesson& lesson) {
    std::uint32_t& last = lesson.last_tile[tile.target];
    if (last != UINT32_MAX && lesson.tiles[last].input == tile.input) {
      Square& weights = lesson.tiles[last].weights;
      i32x4 opposed{};
      for (int row = 0; row < 4; ++row) opposed |= weights[row] * tile.weights[row] < 0;
      if (!any(opposed)) {
        for (int row = 0; row < 4; ++row) weights[row] += tile.weights[row];
        return;
      }
    }
    last = lesson.tiles.size();
    lesson.tiles.push_back(tile);
  }

  std::uint32_t leaves_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> codes_;  // Each leaf's first 32 turns, from the top bit down.
};

}  // namespace

std::unique_ptr<Predictor> make_hierarchical_softmax(std::span<const float> occurrences) {
  return std::make_unique<HierarchicalSoftmax>(occurrences);
}

}  // namespace n2v
