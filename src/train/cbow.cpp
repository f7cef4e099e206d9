// CBOW: the mean of the vectors in a shrinking window predicts its centre. As in word2vec, each of
// those vectors then receives the whole change to the mean.
#include <algorithm>

#include "train/learner.hpp"

namespace n2v {
namespace {

using namespace simd;

class Cbow final : public Learner {
 public:
  Cbow(const Model& model, const Predictor& predictor, const TrainingOptions& options)
      : Learner(model, predictor), window_(options.window), means_(model.width()), changes_(model.width()) {}

 private:
  const Panel& encode(const Chunk& chunk, const Panel& nodes, Random& random,
                      std::vector<Tile>& tiles) override {
    windows_.clear();
    sizes_.clear();
    matrix_.reset(chunk.blocks(), chunk.blocks() * (window_ / 2 + 3));
    for (std::uint32_t block = 0; block < chunk.blocks(); ++block) {
      const std::size_t first = windows_.size();
      const f32x4 sizes = add_windows(chunk, block, random);
      Tile prediction{{}, block, block};
      for (int row = 0; row < 4; ++row) prediction.weights[row][row] = sizes[row] > 0;
      sizes_.push_back(sizes > 0 ? sizes : 1.0F);
      if (any(sizes > 0)) tiles.push_back(prediction);
      for (const Tile& window : std::span(windows_).subspan(first)) {
        Square shares = window.weights;
        for (int row = 0; row < 4; ++row) shares[row] /= sizes_[block][row];
        matrix_.add(block, nodes.packed(window.target), Coefficients(shares));
      }
    }
    const std::size_t size = chunk.size() * nodes.width();
    if (mean_values_.size() < size) mean_values_.resize(size);
    matrix_.multiply(nodes.width(), random, mean_values_.data());
    means_.pack(mean_values_.data(), chunk.size());
    return means_;
  }

  // Draws one radius for a block's centres, adds the tiles that it reaches, and returns the windows' sizes.
  f32x4 add_windows(const Chunk& chunk, std::uint32_t block, Random& random) {
    const auto radius = static_cast<std::int32_t>(1 + random.below(window_));
    const std::uint32_t reach = (radius + 3) / 4;
    f32x4 sizes{};
    for (std::uint32_t other = block - std::min(block, reach);
         other <= block + reach && other < chunk.blocks(); ++other) {
      const auto sequences = load_block<i32x4>(chunk.sequences, other);
      Tile tile{{}, block, other};
      for (std::uint32_t row = 0; row < 4; ++row) {
        const std::uint32_t at = block * 4 + row;
        const i32x4 distance = i32x4{0, 1, 2, 3} + static_cast<std::int32_t>(other * 4 - at);
        const i32x4 inside = (distance != 0) & (distance <= radius) & (distance >= -radius);
        tile.weights[row] =
            masked(splat<f32x4>(chunk.centres[at]), inside & (sequences == chunk.sequences[at]));
      }
      const f32x4 counts = row_sums(tile.weights);
      if (any(counts > 0)) windows_.push_back(tile);
      sizes += counts;
    }
    return sizes;
  }

  void propagate(Change change, Random& random) override {
    const std::uint32_t blocks = means_.blocks();
    changes_.pack(change.rows, blocks * 4);
    loads_.assign(change.loads, change.loads + blocks);
    std::fill_n(change.loads, blocks, Load{});
    matrix_.reset(blocks, windows_.size());
    for (const auto& [members, block, other] : windows_) {
      matrix_.add(other, changes_.packed(block), Coefficients(members).transposed());
      const f32x4 negatives = loads_[block].negatives / sizes_[block];
      for (int row = 0; row < 4; ++row) {
        change.loads[other].error += members[row] * loads_[block].error[row];
        change.loads[other].negatives += members[row] * negatives[row];
      }
    }
    matrix_.multiply(changes_.width(), random, change.rows);
  }

  std::uint32_t window_;
  std::vector<Tile> windows_;  // 1 where a position is in a centre's window.
  BlockMatrix matrix_;
  std::vector<Lanes> mean_values_;
  Panel means_;
  Panel changes_;
  std::vector<f32x4> sizes_;  // Of the windows, or 1 for an empty one.
  std::vector<Load> loads_;
};

}  // namespace

std::unique_ptr<Learner> make_cbow(const Model& model, const Predictor& predictor,
                                   const TrainingOptions& options) {
  return std::make_unique<Cbow>(model, predictor, options);
}

}  // namespace n2v
