#include "analysis/links/classical.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/shortlist.hpp"
#include "linalg/sparse.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

constexpr float damping = 0.7F;
constexpr std::size_t page_rank_steps = 8;

// So many sources share each pass over the edges. Their scores for a node fill a cache line.
constexpr std::size_t batch = Matrix::line_floats;

class Scorer {
 public:
  Scorer(const LinkGraph& graph, std::size_t top, bool reverse_edges)
      : ties_(graph.both_ways()),
        known_(reverse_edges ? graph.outgoing() : graph.both_ways()),
        top_(top),
        scores_(graph.node_count(), batch),
        next_(graph.node_count(), batch) {
    Shortlist order(graph.node_count());
    for (const Node node : graph.by_popularity(graph.opposite(0)))
      order.offer({static_cast<float>(graph.incoming().of(node).size()), node});
    for (const Match& match : order.ranked()) targets_.push_back(match.row);

    neighbors_.reserve(ties_.size());
    step_.values.reserve(ties_.size());
    for (Node node = 0; node < graph.node_count(); ++node) {
      for (const Tie tie : ties_.of(node)) {
        neighbors_.push_back(tie.node);
        step_.values.push_back(damping / ties_.of(tie.node).size());
      }
      offsets_.push_back(neighbors_.size());
    }
    step_.offsets = offsets_;
    step_.columns = neighbors_;
  }

  void append_lists(std::span<const Node> sources, ClassicalLists& lists, const Stage& stage) {
    clear();
    choose(sources, lists.popularity);

    // A step divides by the degree, which Adamic-Adar does not.
    clear();
    step_from_neighbors(sources, [](float degree) { return degree / std::log(1 + degree); }, stage.paused(0));
    choose(sources, lists.adamic_adar);

    // Σ step^k × neighbours, by Horner's rule.
    clear();
    for (std::size_t step = 0; step < page_rank_steps; ++step)
      step_from_neighbors(sources, [](float) { return 1.0F; }, stage.part(step, page_rank_steps));
    choose(sources, lists.page_rank);
  }

 private:
  void clear() { std::fill_n(scores_[0], scores_.rows() * batch, 0.0F); }

  // Adds amount(degree) to the score of each neighbour of each source, and takes a step.
  void step_from_neighbors(std::span<const Node> sources, float (*amount)(float), const Stage& stage) {
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      for (const Tie tie : ties_.of(sources[lane]))
        scores_[tie.node][lane] += amount(ties_.of(tie.node).size());
    }
    multiply(step_, scores_, {}, next_, stage);
    std::swap(scores_, next_);
  }

  [[gnu::noinline]] void choose(std::span<const Node> sources, std::vector<Node>& list) {
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      scores_[sources[lane]][lane] = -1;
      for (const Tie tie : known_.of(sources[lane])) scores_[tie.node][lane] = -1;
    }
    std::vector<Shortlist> best(sources.size(), Shortlist(top_));
    // Once a list is full, a less popular node needs more than the score of 0 that most have.
    std::vector<std::size_t> offers(sources.size());
    for (Row rank = 0; rank < targets_.size(); ++rank) {
      for (std::size_t lane = 0; lane < sources.size(); ++lane) {
        const float score = scores_[targets_[rank]][lane];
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
  std::vector<std::uint32_t> offsets_{0};
  std::vector<Node> neighbors_;
  SparseMatrix step_;  // Of a random walk, times the damping.
  Matrix scores_, next_;
};

}  // namespace

ClassicalLists classical_lists(const LinkGraph& graph, std::span<const Node> sources, std::size_t top,
                               bool reverse_edges, const Stage& stage) {
  require_memory((8.0 * batch + 48) * graph.node_count() + 8.0 * graph.both_ways().size(),
                 "Evaluate a part of the graph.");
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
