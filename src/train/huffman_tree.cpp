#include "train/huffman_tree.hpp"

#include <algorithm>
#include <bit>

namespace n2v {

HuffmanTree::HuffmanTree(std::span<const float> occurrences)
    : leaves_(occurrences.size()), stretches_(2 * leaves_ - 1), codes_(stretches_.size()) {
  // Leaves in rising order make one queue, and the forks, which are made in rising order, another. Floats
  // that are not negative sort as their bits do.
  std::vector<std::uint64_t> order(leaves_);
  for (Node node = 0; node < leaves_; ++node) {
    order[node] = std::uint64_t{std::bit_cast<std::uint32_t>(occurrences[node])} << 32 | node;
  }
  std::sort(order.begin(), order.end());
  std::vector<double> weights(occurrences.begin(), occurrences.end());
  weights.resize(stretches_.size());
  std::uint32_t next_leaf = 0;
  std::uint32_t next_fork = 0;
  for (std::uint32_t fork = 0; fork + 1 < leaves_; ++fork) {
    for (const bool right : {false, true}) {
      const bool leaf = next_leaf < leaves_ && (next_fork == fork || weights[Node(order[next_leaf])] <=
                                                                         weights[leaves_ + next_fork]);
      const std::uint32_t child = leaf ? Node(order[next_leaf++]) : leaves_ + next_fork++;
      stretches_[child] = {.lowest = fork, .turns = right};
      weights[leaves_ + fork] += weights[child];
    }
  }

  // From the root down, each stretch either lengthens the one above its parent or starts afresh.
  for (std::uint32_t child = stretches_.size() - 1; child-- > 0;) {
    Stretch& stretch = stretches_[child];
    const Stretch& above = above_fork(stretch.lowest);
    stretch.depth = above.depth + 1;
    codes_[child] = codes_[leaves_ + stretch.lowest] |
                    (stretch.depth <= 32 ? std::uint32_t{stretch.turns} << (32 - stretch.depth) : 0);
    const unsigned level = above.depth % 4;
    stretch.turns = stretch.turns << level | (level == 0 ? 0 : above.turns);
    stretch.highest = level == 0 ? stretch.lowest : above.highest;
  }
  codes_.resize(leaves_);
}

}  // namespace n2v
