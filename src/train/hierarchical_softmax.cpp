// A node is predicted by the turns on its path down a Huffman tree, one logistic prediction a fork.
#include <algorithm>
#include <array>
#include <bit>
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
        links_[child] = {fork, 0, right};
        weights[fork] += weights[child];
      }
    }
    for (std::uint32_t child = links_.size() - 1; child-- > 0;) {
      links_[child].depth = links_[links_[child].parent].depth + 1;
    }
  }

  void complete(Chunk& chunk, Random&) const override { chunk.pad_to_blocks(); }

  void pose(const Chunk& chunk, const Model& model, Random&, Lesson& lesson) const override {
    std::swap(lesson.tiles, lesson.spare_tiles);
    lesson.tiles.clear();
    lesson.targets.clear();
    // Cuts each path into blocks of four forks from the root down. Paths share their upper blocks,
    // and a block is known by its lowest fork.
    auto& blocks = lesson.block_of_fork;
    blocks.clear();
    lesson.indices.clear();
    lesson.per_target.clear();
    lesson.path_ends.assign(1, 0);
    for (const Node node : chunk.nodes) {
      for (std::uint32_t child = node; links_[child].depth > 0;) {
        const auto [known, is_new] = blocks.try_emplace(links_[child].parent, blocks.size());
        if (is_new) lesson.targets.resize(lesson.targets.size() + 4, model.target_row(0));
        f32x4 turns{};
        for (int level = (links_[child].depth - 1) % 4; level >= 0; --level, child = links_[child].parent) {
          turns[level] = links_[child].right ? 1 : -1;
          lesson.targets[known->second * 4 + level] = model.target_row(links_[child].parent - leaves_);
        }
        lesson.indices.push_back(known->second);
        lesson.per_target.push_back(turns);
      }
      lesson.path_ends.push_back(lesson.indices.size());
    }

    for (const auto& [rows, input, target] : lesson.spare_tiles) {
      for (std::uint32_t lane = 0; lane < 4; ++lane) {
        const f32x4 counts{rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]};
        if (!any(counts > 0)) continue;
        const std::uint32_t position = target * 4 + lane;
        for (std::uint32_t at = lesson.path_ends[position]; at < lesson.path_ends[position + 1]; ++at) {
          const f32x4 turns = lesson.per_target[at];
          const Square weights{turns * counts[0], turns * counts[1], turns * counts[2], turns * counts[3]};
          lesson.tiles.push_back({weights, input, lesson.indices[at]});
        }
      }
    }
  }

 private:
  // From a leaf, or from fork k at index leaves_ + k, up to its parent.
  struct Link {
    std::uint32_t parent = 0;
    std::uint16_t depth = 0;
    bool right = false;
  };

  std::uint32_t leaves_;
  std::vector<Link> links_;
};

}  // namespace

std::unique_ptr<Predictor> make_hierarchical_softmax(std::span<const float> occurrences) {
  return std::make_unique<HierarchicalSoftmax>(occurrences);
}

}  // namespace n2v
