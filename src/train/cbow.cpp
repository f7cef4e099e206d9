// CBOW: the mean of the vectors in a shrinking window predicts its centre. As in word2vec, each of
// those vectors then receives the whole change to the mean. Both directions use running sums, so their
// cost does not grow with the window.
#include <algorithm>

#include "train/learner.hpp"

namespace n2v {
namespace {

using namespace simd;

class Cbow final : public Learner {
 public:
  Cbow(const Model& model, const Objective& objective, const TrainingOptions& options)
      : Learner(model, objective), window_(options.window), width_(model.width()), means_(width_) {}

 private:
  // The positions [begin, end), less the centre.
  struct Window {
    std::uint32_t key;
    std::uint32_t centre;
    std::uint32_t begin;
    std::uint32_t end;

    [[nodiscard]] std::uint32_t size() const { return end - begin - 1; }
  };

  const Panel& encode(Chunk& chunk, Panel& nodes, Random& random, std::vector<Tile>& tiles) override {
    draw_windows(chunk, random);
    average(nodes);
    for (std::uint32_t block = 0; block < chunk.blocks(); ++block) {
      Tile prediction{{}, block, block};
      for (int row = 0; row < 4; ++row) prediction.weights[row][row] = windows_[block * 4 + row].size() > 0;
      if (any(column_sums(prediction.weights) > 0)) tiles.push_back(prediction);
    }
    return means_;
  }

  // Also puts the windows, and the chunk's nodes with them, in the order that suits the objective.
  void draw_windows(Chunk& chunk, Random& random) {
    windows_.resize(chunk.size());
    for (std::uint32_t at = 0, begin = 0, end = 0; at < chunk.size(); ++at) {
      if (at == end) {
        begin = at;
        while (end < chunk.size() && chunk.sequences[end] == chunk.sequences[at]) ++end;
      }
      const std::uint32_t radius = chunk.centres[at] > 0 ? 1 + random.below(window_) : 0;
      windows_[at] = {0, at, at - std::min(radius, at - begin), std::min(at + radius + 1, end)};
    }
    const auto keys = objective().grouping_keys();
    if (keys.empty()) return;
    for (Window& window : windows_) window.key = keys[chunk.nodes[window.centre]];
    std::ranges::sort(windows_, {},
                      [](const Window& window) { return std::uint64_t{window.key} << 32 | window.centre; });
    unsorted_ = chunk.nodes;
    std::ranges::transform(windows_, chunk.nodes.begin(),
                           [&](const Window& window) { return unsorted_[window.centre]; });
  }

  void average(const Panel& nodes) {
    const std::uint32_t width = width_;
    const std::size_t size = windows_.size();
    sums_.resize(std::max(sums_.size(), (size + 1) * 2 * width));
    rows_.resize(std::max(rows_.size(), (size + 1) * width));
    i32x4* const sums = sums_.data();  // Row k is the sum of the vectors before position k.
    std::fill_n(sums, 2 * width, i32x4{});
    for (std::size_t position = 0; position < size; ++position) {
      const Lanes* const row = nodes.rows[position];
      i32x4* const before = sums + position * 2 * width;
      for (std::uint32_t at = 0; at < width; ++at) {
        before[2 * (width + at)] = before[2 * at] + widen_low(row[at]);
        before[2 * (width + at) + 1] = before[2 * at + 1] + widen_high(row[at]);
      }
    }
    Lanes* mean = rows_.data();
    for (const Window& window : windows_) {
      const float share = 1.0F / std::max(window.size(), 1U);
      const auto scaled = [&](i32x4 total) { return nearest(__builtin_convertvector(total, f32x4) * share); };
      const i32x4* const first = sums + window.begin * 2 * width;
      const i32x4* const last = sums + window.end * 2 * width;
      const Lanes* const centre = nodes.rows[window.centre];
      for (std::uint32_t at = 0; at < width; ++at) {
        *mean++ = narrow(scaled(last[2 * at] - first[2 * at] - widen_low(centre[at])),
                         scaled(last[2 * at + 1] - first[2 * at + 1] - widen_high(centre[at])));
      }
    }
    means_.pack(rows_.data(), size);
  }

  void propagate(Change change) override {
    const std::uint32_t width = width_;
    const std::size_t size = windows_.size();
    // Row k is how the change at position k differs from the one before.
    i32x4* const steps = sums_.data();
    std::fill_n(steps, (size + 1) * 2 * width, i32x4{});
    errors_.assign(size, 0);
    negatives_.assign(size, 0);
    for (std::uint32_t index = 0; index < size; ++index) {
      const auto& [key, centre, begin, end] = windows_[index];
      if (end - begin == 1) continue;
      const Lanes* const row = change.rows[index];
      for (std::uint32_t at = 0; at < width; ++at) {
        const auto add = [&](std::uint32_t column, i32x4 part) {
          steps[begin * 2 * width + column] += part;
          steps[centre * 2 * width + column] -= part;
          steps[(centre + 1) * 2 * width + column] += part;
          steps[end * 2 * width + column] -= part;
        };
        add(2 * at, widen_low(row[at]));
        add(2 * at + 1, widen_high(row[at]));
      }
      const float error = change.error_sums[index / 4].error[index % 4];
      const float negatives = change.error_sums[index / 4].negatives[index % 4] / windows_[index].size();
      for (std::uint32_t member = begin; member < end; ++member) {
        errors_[member] += member == centre ? 0 : error;
        negatives_[member] += member == centre ? 0 : negatives;
      }
    }
    for (std::size_t position = 0; position < size; ++position) {
      Lanes* const row = change.rows[position];
      i32x4* const total = steps + position * 2 * width;
      for (std::uint32_t at = 0; at < width; ++at) {
        row[at] = narrow(total[2 * at], total[2 * at + 1]);
        total[2 * (width + at)] += total[2 * at];
        total[2 * (width + at) + 1] += total[2 * at + 1];
      }
    }
    for (std::uint32_t block = 0; block < size / 4; ++block) {
      change.error_sums[block] = {load(&errors_[block * 4]), load(&negatives_[block * 4])};
    }
  }

  std::uint32_t window_;
  std::uint32_t width_;
  std::vector<Window> windows_;  // One for each input.
  std::vector<Node> unsorted_;
  std::vector<i32x4> sums_;
  std::vector<Lanes> rows_;
  std::vector<float> errors_;
  std::vector<float> negatives_;
  Panel means_;
};

}  // namespace

std::unique_ptr<Learner> make_cbow(const Model& model, const Objective& objective,
                                   const TrainingOptions& options) {
  return std::make_unique<Cbow>(model, objective, options);
}

}  // namespace n2v
