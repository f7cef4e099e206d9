// A node is predicted by the turns on its path down a Huffman tree, one logistic prediction a fork.
#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "train/objective.hpp"

namespace n2v {
namespace {

using namespace simd;

class HierarchicalSoftmax final : public Objective {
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

  void add_positions(Chunk& chunk, Random&) const override { chunk.pad_to_blocks(); }

  [[nodiscard]] std::span<const std::uint32_t> grouping_keys() const override { return codes_; }

  void make_examples(const Chunk& chunk, const Model& model, Random&, Examples& examples) const override {
    const Paths paths = trace_paths(chunk, model, examples.targets);
    const std::vector<Tile> predictions = examples.tiles;
    examples.tiles.clear();
    std::vector<std::uint32_t> last_tiles(examples.targets.size() / 4, UINT32_MAX);
    for (const auto& [rows, input, target] : predictions) {
      for (std::uint32_t lane = 0; lane < 4; ++lane) {
        const f32x4 counts{rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
        if (!any(counts > 0)) continue;
        const std::uint32_t position = target * 4 + lane;
        for (std::uint32_t at = paths.ends[position]; at < paths.ends[position + 1]; ++at) {
          const auto& [turns, block] = paths.stretches[at];
          const Square weights{turns * counts[0], turns * counts[1], turns * counts[2], turns * counts[3]};
          add_tile({weights, input, block}, last_tiles[block], examples.tiles);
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

  // The part of a path that lies in one block of targets. A turn is 1, −1, or 0 past the path's end.
  struct Stretch {
    f32x4 turns;
    std::uint32_t block;
  };

  // Position i has the stretches [ends[i], ends[i + 1]).
  struct Paths {
    std::vector<Stretch> stretches;
    std::vector<std::uint32_t> ends{0};
  };

  // Paths share blocks, which are known by their lowest fork.
  Paths trace_paths(const Chunk& chunk, const Model& model, std::vector<Model::Row>& targets) const {
    ankerl::unordered_dense::map<std::uint32_t, std::uint32_t> blocks(4 * chunk.size());
    Paths paths;
    paths.stretches.reserve(6 * chunk.size());
    paths.ends.reserve(chunk.size() + 1);
    targets.clear();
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
          for (const Model::Row row : rows) targets.push_back(row);
        }
        const f32x4 signs = (i32x4{1, 2, 4, 8} & link->turns) != 0 ? splat<f32x4>(1.0F) : splat<f32x4>(-1.0F);
        paths.stretches.push_back({masked(signs, i32x4{0, 1, 2, 3} <= lowest), known->second});
      }
      paths.ends.push_back(paths.stretches.size());
    }
    return paths;
  }

  // Folds a tile into the last one on its two blocks, unless that would cancel a left turn with a right.
  static void add_tile(const Tile& tile, std::uint32_t& last, std::vector<Tile>& tiles) {
    if (last != UINT32_MAX && tiles[last].input == tile.input) {
      Square& weights = tiles[last].weights;
      i32x4 opposed{};
      for (int row = 0; row < 4; ++row) opposed |= weights[row] * tile.weights[row] < 0;
      if (!any(opposed)) {
        for (int row = 0; row < 4; ++row) weights[row] += tile.weights[row];
        return;
      }
    }
    last = tiles.size();
    tiles.push_back(tile);
  }

  std::uint32_t leaves_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> codes_;  // Each leaf's first 32 turns, from the top bit down.
};

}  // namespace

[[gnu::noinline]] std::unique_ptr<Objective> make_hierarchical_softmax(std::span<const float> occurrences) {
  return std::make_unique<HierarchicalSoftmax>(occurrences);
}

}  // namespace n2v
