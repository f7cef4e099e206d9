// Skip-gram: each centre predicts the nodes around it.
//
// word2vec shrinks each centre's window at random, so a context at distance d counts with chance
// (window − d + 1) / window. Here the window shrinks in whole blocks, and each pair in a tile that is
// reached weighs word2vec's chance over the tile's. The expected weight of every pair is the same.
#include <algorithm>
#include <cstdlib>
#include <numbers>

#include "train/learner.hpp"

namespace n2v {
namespace {

using namespace simd;

// Whether a sequence runs through two blocks.
bool share_sequence(const Chunk& chunk, std::uint32_t earlier, std::uint32_t later) {
  return chunk.sequences[earlier * 4 + 3] == chunk.sequences[later * 4];
}

class SkipGram final : public Learner {
 public:
  SkipGram(const Model& model, const Objective& objective, const TrainingOptions& options)
      : Learner(model, objective) {
    const int window = static_cast<int>(options.window);
    for (int apart = 0; 4 * apart - 3 <= window; ++apart) {
      const auto chances = [&](int sign) {
        Square square;
        for (int pair = 0; pair < 16; ++pair) {
          const int distance = sign * 4 * apart + pair % 4 - pair / 4;
          const bool counts = options.forward_only ? distance > 0 : distance != 0;
          square[pair / 4][pair % 4] =
              counts ? std::max(0, window - std::abs(distance) + 1) / float(window) : 0;
        }
        return square;
      };
      Band band{chances(1), chances(-1), 1};
      const float mean = sum(column_sums(band.ahead)) / 16;
      // Neighbouring blocks are always in reach. Beyond them, the chance is that of the average pair,
      // but high enough that the nearest pair, in the corner, weighs at most 2.
      if (apart > 1) band.chance = std::max(mean, band.ahead[3][0] / 2);
      for (f32x4& row : band.ahead) row /= band.chance;
      for (f32x4& row : band.behind) row /= band.chance;
      bands_.push_back(band);
    }
  }

 private:
  // The tiles between blocks a given number apart.
  struct Band {
    Square ahead;
    Square behind;
    float chance;
  };

  const Panel& encode(Chunk& chunk, Panel& nodes, Random& random, std::vector<Tile>& tiles) override {
    const auto add = [&](const Square& chances, std::uint32_t input, std::uint32_t target) {
      const auto sequences = load<i32x4>(&chunk.sequences[target * 4]);
      Square weights;
      i32x4 used{};
      for (std::uint32_t row = 0; row < 4; ++row) {
        const std::uint32_t at = input * 4 + row;
        weights[row] = masked(chances[row] * chunk.centres[at], sequences == chunk.sequences[at]);
        used |= (i32x4)weights[row];
      }
      if (any(used)) tiles.emplace_back(weights, input, target);
    };
    double shrink = random.uniform();
    for (std::uint32_t block = 0; block < chunk.blocks(); ++block) {
      add(bands_[0].ahead, block, block);
      // Stepping by the golden ratio spreads wide and narrow windows evenly along a sequence.
      shrink += std::numbers::phi - 1;
      if (shrink >= 1) shrink -= 1;
      for (std::uint32_t apart = 1; apart < bands_.size() && shrink < bands_[apart].chance; ++apart) {
        if (block + apart >= chunk.blocks() || !share_sequence(chunk, block, block + apart)) break;
        add(bands_[apart].ahead, block, block + apart);
        add(bands_[apart].behind, block + apart, block);
      }
    }
    nodes.pack();
    return nodes;
  }

  std::vector<Band> bands_;
};

}  // namespace

std::unique_ptr<Learner> make_skip_gram(const Model& model, const Objective& objective,
                                        const TrainingOptions& options) {
  return std::make_unique<SkipGram>(model, objective, options);
}

}  // namespace n2v
