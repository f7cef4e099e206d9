// CBOW: the mean of the vectors in a shrinking window predicts its centre. As in word2vec, each of
// those vectors then receives the whole change to the mean. Both directions use running sums, so their
// cost does not grow with the window.
#include <algorithm>

#include "train/learner.hpp"

namespace n2v {
namespace {

using namespace simd;

// What ErrorSums holds for one row. Doubles keep a running sum's rounding far below a float's.
struct Errors {
  double error = 0;
  double negatives = 0;

  void add(const Errors& other, double sign = 1) {
    error += sign * other.error;
    negatives += sign * other.negatives;
  }
};

class Cbow final : public Learner {
 public:
  Cbow(const Model& model, const Objective& objective, const TrainingOptions& options)
      : Learner(model, objective), window_(options.window), width_(model.width()), means_(width_) {}

 private:
  // The positions [begin, end), less the centre.
  struct Window {
    std::uint32_t centre;
    std::uint32_t begin;
    std::uint32_t end;

    [[nodiscard]] std::uint32_t size() const { return end - begin - 1; }
  };

  const Panel& encode(Chunk& chunk, Panel& nodes, Random& random, std::vector<Tile>& tiles) override {
    draw_windows(chunk, random);
    average(nodes);
    for (std::uint32_t block = 0; block < chunk.blocks(); ++block) {
      Square weights{};
      for (int row = 0; row < 4; ++row) weights[row][row] = windows_[block * 4 + row].size() > 0;
      if (any(column_sums(weights) > 0)) tiles.emplace_back(weights, block, block);
    }
    return means_;
  }

  // Also puts the windows, and the chunk's nodes with them, in the order that suits the objective.
  void draw_windows(Chunk& chunk, Random& random) {
    windows_.resize(chunk.size());
    widest_radius_ = 1;
    for (std::uint32_t at = 0, begin = 0, end = 0; at < chunk.size(); ++at) {
      if (at == end) {
        begin = at;
        while (end < chunk.size() && chunk.sequences[end] == chunk.sequences[at]) ++end;
        widest_radius_ = std::max(widest_radius_, std::min(window_, end - begin));
      }
      const std::uint32_t radius = chunk.centres[at] > 0 ? 1 + random.below(window_) : 0;
      windows_[at] = {at, at - std::min(radius, at - begin), std::min(at + radius + 1, end)};
    }
    if (const auto keys = objective().grouping_keys(); !keys.empty()) sort_windows(chunk, keys);
  }

  void sort_windows(Chunk& chunk, std::span<const std::uint32_t> keys) {
    order_.resize(chunk.size());
    for (std::uint32_t at = 0; at < chunk.size(); ++at)
      order_[at] = std::uint64_t{keys[chunk.nodes[at]]} << 32 | at;
    std::sort(order_.begin(), order_.end());
    const std::vector<Node> nodes = chunk.nodes;
    const std::vector<Window> windows = windows_;
    for (std::uint32_t at = 0; at < chunk.size(); ++at) {
      const auto position = static_cast<std::uint32_t>(order_[at]);
      chunk.nodes[at] = nodes[position];
      windows_[at] = windows[position];
    }
  }

  void average(const Panel& nodes) {
    const std::uint32_t width = width_;
    const std::size_t size = windows_.size();
    sums_.resize(std::max(sums_.size(), (size + 1) * 2 * width));
    rows_.resize(std::max(rows_.size(), (size + 1) * width));
    i32x4* const sums = sums_.data();  // Row k is the sum of the vectors before position k.
    std::fill_n(sums, 2 * width, i32x4{});
    for (const Lanes* row : nodes.rows) touch_row(row, width);
    for (std::size_t position = 0; position < size; ++position) {
      const Lanes* const row = nodes.rows[position];
      i32x4* const before = sums + position * 2 * width;
      for (std::uint32_t at = 0; at < width; ++at) {
        const Lanes values = row[at];
        before[2 * (width + at)] = before[2 * at] + widen_low(values);
        before[2 * (width + at) + 1] = before[2 * at + 1] + widen_high(values);
      }
    }
    Lanes* mean = rows_.data();
    for (const Window& window : windows_) {
      // 1 / size in units of 2^-16. Its product with a sum of that many 16-bit values fits in 32 bits.
      const auto share = static_cast<std::int32_t>((1 << 16) / std::max(window.size(), 1U));
      const i32x4* const first = sums + window.begin * 2 * width;
      const i32x4* const last = sums + window.end * 2 * width;
      const Lanes* const centre = nodes.rows[window.centre];
      for (std::uint32_t at = 0; at < width; ++at) {
        const Lanes own = centre[at];
        *mean++ = narrow((last[2 * at] - first[2 * at] - widen_low(own)) * share >> 16,
                         (last[2 * at + 1] - first[2 * at + 1] - widen_high(own)) * share >> 16);
      }
    }
    means_.pack(rows_.data(), size);
  }

  void propagate(Change change) override {
    spread_changes(change.rows);
    spread_errors(change.error_sums);
  }

  // Gives each position the changes of the windows that hold it, less that of its own.
  void spread_changes(Lanes* const* rows) {
    const std::uint32_t width = width_;
    const std::size_t size = windows_.size();
    // Row k is how the total at position k differs from the one before. These wrap, which does no harm while
    // each total is in range. `limit` sees to that, and is far above the changes that a sound rate gives.
    steps_.resize(std::max(steps_.size(), (size + 1) * width));
    u16x8* const steps = steps_.data();
    std::fill_n(steps, (size + 1) * width, u16x8{});
    const Lanes limit = Lanes{} + static_cast<std::int16_t>(INT16_MAX / (2 * widest_radius_));
    for (std::uint32_t index = 0; index < size; ++index) {
      const auto [centre, begin, end] = windows_[index];
      const Lanes* const row = rows[index];
      Lanes* const own = rows_.data() + centre * width;
      for (std::uint32_t at = 0; at < width; ++at) {
        const Lanes part = own[at] = clamp(row[at], -limit, limit);
        steps[begin * width + at] += (u16x8)part;
        steps[end * width + at] -= (u16x8)part;
      }
    }
    for (std::size_t position = 0; position < size; ++position) {
      Lanes* const row = rows[position];
      const Lanes* const own = rows_.data() + position * width;
      u16x8* const totals = steps + position * width;
      for (std::uint32_t at = 0; at < width; ++at) {
        const u16x8 total = totals[at];
        row[at] = (Lanes)(total - (u16x8)own[at]);
        totals[width + at] += total;
      }
    }
  }

  // The same for the errors. A window's share of the negatives is divided among its members.
  void spread_errors(ErrorSums* sums) {
    const std::size_t size = windows_.size();
    error_steps_.assign(size + 1, {});
    for (std::uint32_t index = 0; index < size; ++index) {
      const Window& window = windows_[index];
      if (window.size() == 0) continue;
      const Errors errors{sums[index / 4].error[index % 4],
                          sums[index / 4].negatives[index % 4] / window.size()};
      error_steps_[window.begin].add(errors);
      error_steps_[window.centre].add(errors, -1);
      error_steps_[window.centre + 1].add(errors);
      error_steps_[window.end].add(errors, -1);
    }
    Errors total;
    for (std::size_t position = 0; position < size; ++position) {
      total.add(error_steps_[position]);
      sums[position / 4].error[position % 4] = static_cast<float>(total.error);
      sums[position / 4].negatives[position % 4] = static_cast<float>(total.negatives);
    }
  }

  std::uint32_t window_;
  std::uint32_t widest_radius_ = 1;  // No window of this chunk reaches farther from its centre.
  std::uint32_t width_;
  std::vector<Window> windows_;       // One for each input.
  std::vector<std::uint64_t> order_;  // A grouping key above a position.
  std::vector<i32x4> sums_;
  std::vector<Lanes> rows_;  // The means, and later each position's own change.
  std::vector<u16x8> steps_;
  std::vector<Errors> error_steps_;
  Panel means_;
};

}  // namespace

std::unique_ptr<Learner> make_cbow(const Model& model, const Objective& objective,
                                   const TrainingOptions& options) {
  return std::make_unique<Cbow>(model, objective, options);
}

}  // namespace n2v
