// Scattering edges straight into their rows would miss the cache on every one. Instead they are dealt
// into buckets of neighbouring rows, and each bucket is radix-sorted within the cache. An entry's key is
// its row within the bucket, above its target. Until repeats are merged, a negative weight marks the
// mirror image of an undirected edge.
#include "graph/rows.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "runtime/stage.hpp"

namespace n2v {
namespace {

constexpr double entries_per_bucket = 1 << 15;
constexpr int most_digit_bits = 11;

class RowBuilder {
 public:
  RowBuilder(Node nodes, std::size_t entries, bool directed, Repeats repeats)
      : repeats_(repeats), weighted_(repeats != Repeats::collapse), target_bits_(std::bit_width(nodes)) {
    const double rows_per_bucket = entries_per_bucket * nodes / static_cast<double>(entries + 1);
    row_bits_ = std::min<int>(
        {std::bit_width(static_cast<std::uint64_t>(rows_per_bucket)), target_bits_, 32 - target_bits_});
    ends_.resize((nodes >> row_bits_) + 2);
    graph_.offsets.resize(nodes + 1);
    graph_.directed = directed;
  }

  void deal(std::vector<EdgeBlock> blocks, const Stage& stage) {
    stage.between(0, 0.25).for_steps(blocks.size(), [&](std::size_t block) {
      for_entries(blocks[block], [&](Node row, Node, double) { ++ends_[(row >> row_bits_) + 1]; });
    });
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    graph_.targets.resize(ends_.back());
    graph_.weights.resize(weighted_ ? ends_.back() : 0);
    stage.between(0.25, 1).for_steps(blocks.size(),
                                     [&](std::size_t block) { deal(std::exchange(blocks[block], {})); });
  }

  Graph finish(RowCounts& counts, const Stage& stage) {
    stage.for_steps(ends_.size() - 1, [&](std::size_t bucket) {
      const std::uint32_t begin = bucket == 0 ? 0 : ends_[bucket - 1];
      const std::uint32_t end = ends_[bucket];
      if (begin < end) merge(sort(begin, end), end - begin, bucket << row_bits_, counts);
    });
    std::partial_sum(graph_.offsets.begin(), graph_.offsets.end(), graph_.offsets.begin());
    graph_.targets.resize(kept_);
    graph_.weights.resize(all_ones_ ? 0 : kept_);
    counts.edges = graph_.directed ? kept_ : (kept_ + counts.self_loops) / 2;
    return std::move(graph_);
  }

 private:
  struct Entries {
    std::uint32_t* keys;
    double* weights;
  };

  // Calls visit(row, target, weight) for each edge and each mirror image.
  template <class Visit>
  void for_entries(const EdgeBlock& block, Visit visit) const {
    const bool mirrored = !graph_.directed;
    const std::span<const Node> ends = block.ends;
    for (std::size_t edge = 0; edge < ends.size() / 2; ++edge) {
      const Node source = ends[2 * edge];
      const Node target = ends[2 * edge + 1];
      const double weight = block.weights.empty() ? 1 : block.weights[edge];
      visit(source, target, weight);
      if (mirrored && source != target) visit(target, source, -weight);
    }
  }

  void deal(const EdgeBlock& block) {
    const Entries all{graph_.targets.data(), weighted_ ? graph_.weights.data() : nullptr};
    for_entries(block, [all, ends = ends_.data(), row_bits = row_bits_, target_bits = target_bits_](
                           Node row, Node target, double weight) {
      const std::uint32_t at = ends[row >> row_bits]++;
      all.keys[at] = (row & ((1U << row_bits) - 1)) << target_bits | target;
      if (all.weights) all.weights[at] = weight;
    });
  }

  // The sort is stable, so both rows of an undirected edge add its weights in the same order.
  Entries sort(std::uint32_t begin, std::uint32_t end) {
    const std::uint32_t size = end - begin;
    spare_keys_.resize(std::max<std::size_t>(spare_keys_.size(), size));
    spare_weights_.resize(weighted_ ? spare_keys_.size() : 0);
    Entries from{&graph_.targets[begin], weighted_ ? &graph_.weights[begin] : nullptr};
    Entries to{spare_keys_.data(), weighted_ ? spare_weights_.data() : nullptr};
    const int key_bits = row_bits_ + target_bits_;
    const int passes = (key_bits + most_digit_bits - 1) / most_digit_bits;
    const int digit_bits = (key_bits + passes - 1) / passes;
    const std::uint32_t mask = (1U << digit_bits) - 1;
    for (int shift = 0; shift < key_bits; shift += digit_bits) {
      std::array<std::uint32_t, 1 << most_digit_bits> next{};
      for (std::uint32_t at = 0; at < size; ++at) ++next[from.keys[at] >> shift & mask];
      std::exclusive_scan(next.begin(), next.begin() + mask + 1, next.begin(), 0U);
      for (std::uint32_t at = 0; at < size; ++at) {
        const std::uint32_t key = from.keys[at];
        const std::uint32_t place = next[key >> shift & mask]++;
        to.keys[place] = key;
        if (from.weights) to.weights[place] = from.weights[at];
      }
      std::swap(from, to);
    }
    return from;
  }

  // Appends a sorted bucket to the finished rows, which never overtake it, and counts each row's size.
  void merge(Entries sorted, std::uint32_t size, Node first_row, RowCounts& counts) {
    const int target_bits = target_bits_;
    std::uint32_t kept = kept_;
    for (std::uint32_t at = 0; at < size; ++kept) {
      const std::uint32_t first = at;
      const std::uint32_t key = sorted.keys[at++];
      while (at < size && sorted.keys[at] == key) ++at;
      const Node row = first_row + (key >> target_bits);
      const Node target = key & ((1U << target_bits) - 1);
      graph_.targets[kept] = target;
      ++graph_.offsets[row + 1];
      if (row == target) ++counts.self_loops;
      if (sorted.weights)
        graph_.weights[kept] = total({sorted.weights + first, at - first}, row < target, counts);
    }
    kept_ = kept;
  }

  double total(std::span<const double> weights, bool counted, RowCounts& counts) {
    double weight = std::abs(weights[0]);
    if (weights.size() > 1) {
      std::array<double, 2> ways{};
      for (const double part : weights) ways[part < 0] += std::abs(part);
      const auto [smaller, larger] = std::minmax(ways[0], ways[1]);
      weight = repeats_ == Repeats::sum ? smaller + larger : larger;
      if (std::isinf(weight)) {
        throw Error(ErrorCode::invalid_input,
                    "A repeated edge's weights add up to infinity. Scale them down.");
      }
      // The same weights added in another order may differ by rounding.
      counts.uneven_pairs +=
          counted && repeats_ == Repeats::larger && smaller > 0 && smaller < (1 - 1e-9) * larger;
    }
    all_ones_ = all_ones_ && weight == 1;
    return weight;
  }

  Repeats repeats_;
  bool weighted_;
  int target_bits_;
  int row_bits_;
  std::vector<std::uint32_t> ends_;  // Of the buckets, once they are filled.
  std::vector<std::uint32_t> spare_keys_;
  std::vector<double> spare_weights_;
  Graph graph_;
  std::uint32_t kept_ = 0;
  bool all_ones_ = true;
};

}  // namespace

Graph build_rows(std::vector<EdgeBlock> blocks, Node nodes, bool directed, Repeats repeats, RowCounts& counts,
                 Execution& execution) {
  const Stage stage{execution, "building"};
  std::size_t ends = 0;
  for (const EdgeBlock& block : blocks) ends += block.ends.size();
  RowBuilder builder(nodes, directed ? ends / 2 : ends, directed, repeats);
  builder.deal(std::move(blocks), stage.between(0, 0.4));
  Graph graph = builder.finish(counts, stage.between(0.4, 1));
  stage.report(1);
  return graph;
}

}  // namespace n2v
