#include "analysis/links/classical.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "linalg/shortlist.hpp"
#include "runtime/memory.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

constexpr float damping = 0.7F;
constexpr std::size_t page_rank_steps = 8;

// A node's scores for a batch of sources, which share each pass over the edges. It fills a cache line.
constexpr std::size_t batch = 16;
struct alignas(64) Line {
  std::array<float, batch> scores{};
};

class Scorer {
 public:
  Scorer(const LinkGraph& graph, std::size_t top, bool reverse_edges)
      : ties_(graph.both_ways()),
        known_(reverse_edges ? graph.outgoing() : graph.both_ways()),
        top_(top),
        lines_(graph.node_count()),
        next_(graph.node_count()) {
    Shortlist order(graph.node_count());
    for (const Node node : graph.by_popularity(graph.opposite(0)))
      order.offer({static_cast<float>(graph.incoming().of(node).size()), node});
    for (const Match& match : order.ranked()) targets_.push_back(match.row);
    for (Node node = 0; node < graph.node_count(); ++node)
      shares_.push_back(damping / std::max<std::size_t>(1, ties_.of(node).size()));
  }

  void append_lists(std::span<const Node> sources, ClassicalLists& lists, const Stage& stage) {
    std::ranges::fill(lines_, Line());
    choose(sources, lists.popularity);

    std::ranges::fill(lines_, Line());
    add_at_neighbors(sources, [&](Node node) { return 1 / std::log(1.0F + ties_.of(node).size()); });
    spread(false, stage.paused(0));
    choose(sources, lists.adamic_adar);

    // Σ (damping × step)^k × start, by Horner's rule. Until the last step, the lines hold what each node
    // passes along one edge.
    std::ranges::fill(lines_, Line());
    for (std::size_t step = 0; step < page_rank_steps; ++step) {
      add_at_neighbors(sources, [&](Node node) { return shares_[node]; });
      spread(step + 1 < page_rank_steps, stage.part(step, page_rank_steps));
    }
    choose(sources, lists.page_rank);
  }

 private:
  template <class Amount>
  void add_at_neighbors(std::span<const Node> sources, const Amount& amount) {
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      for (const Tie tie : ties_.of(sources[lane])) lines_[tie.node].scores[lane] += amount(tie.node);
    }
  }

  // Gives each node the sum of its neighbours' lines, times its own share if `shared_out`.
  void spread(bool shared_out, const Stage& stage) {
    stage.for_ranges(lines_.size(), 256, [&](std::size_t begin, std::size_t end, unsigned) {
      for (Node node = begin; node < end; ++node) {
        std::array<simd::f32x4, batch / 4> sums{};
        for (const Tie tie : ties_.of(node)) {
          for (std::size_t at = 0; at < sums.size(); ++at)
            sums[at] += simd::load(&lines_[tie.node].scores[4 * at]);
        }
        const float factor = shared_out ? shares_[node] : 1;
        for (std::size_t at = 0; at < sums.size(); ++at)
          simd::store(&next_[node].scores[4 * at], factor * sums[at]);
      }
    });
    std::swap(lines_, next_);
  }

  [[gnu::noinline]] void choose(std::span<const Node> sources, std::vector<Node>& list) {
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      lines_[sources[lane]].scores[lane] = -1;
      for (const Tie tie : known_.of(sources[lane])) lines_[tie.node].scores[lane] = -1;
    }
    std::vector<Shortlist> best(sources.size(), Shortlist(top_));
    // Once a list is full, a less popular node needs more than the score of 0 that most have.
    std::vector<std::size_t> offers(sources.size());
    for (Row rank = 0; rank < targets_.size(); ++rank) {
      for (std::size_t lane = 0; lane < sources.size(); ++lane) {
        const float score = lines_[targets_[rank]].scores[lane];
        if (score > 0 || (score == 0 && offers[lane]++ < top_)) best[lane].offer({score, rank});
      }
    }
    for (Shortlist& each : best) {
      const std::size_t end = list.size() + top_;
      for (const Match& match : each.ranked()) list.push_back(targets_[match.row]);
      list.resize(end, no_row);
    }
  }

  const Ties& ties_;
  const Ties& known_;  // The ties that are not suggested again.
  std::size_t top_;
  std::vector<Node> targets_;  // By falling popularity.
  std::vector<float> shares_;  // How much of its PageRank each node passes along one edge.
  std::vector<Line> lines_, next_;
};

}  // namespace

ClassicalLists classical_lists(const LinkGraph& graph, std::span<const Node> sources, std::size_t top,
                               bool reverse_edges, const Stage& stage) {
  require_memory((2.0 * sizeof(Line) + 48) * graph.node_count(), "Evaluate a part of the graph.");
  Scorer scorer(graph, top, reverse_edges);
  ClassicalLists lists;
  const std::size_t batches = (sources.size() + batch - 1) / batch;
  for (std::size_t index = 0; index < batches; ++index) {
    const std::span<const Node> rest = sources.subspan(index * batch);
    scorer.append_lists(rest.first(std::min(batch, rest.size())), lists, stage.part(index, batches));
  }
  return lists;
}

}  // namespace n2v
