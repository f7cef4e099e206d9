#include "analysis/links/suggest.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/links/sides.hpp"
#include "linalg/shortlist.hpp"
#include "runtime/memory.hpp"
#include "runtime/stage.hpp"

namespace n2v {
namespace {

constexpr std::size_t batch = 64;

// score = cosine + popularity_weight × (log(1 + degree of the source) + log(1 + degree of the target))
// Skip-gram learns how much more often two nodes meet than their frequencies predict. The chance of an edge
// needs the frequencies put back: by cosine alone, the best suggestions are nodes that almost nobody links
// to.
constexpr float popularity_weight = 0.08F;

// A cosine, with room for rounding.
constexpr float highest_cosine = 1.001F;

// The nodes that may stand at one end of a link.
struct End {
  std::vector<Node> nodes;
  std::vector<Row> rows;
  std::vector<float> popularities;

  void add(Node node, Row row, std::uint32_t degree) {
    nodes.push_back(node);
    rows.push_back(row);
    popularities.push_back(popularity_weight * std::log(1.0F + degree));
  }

  // Puts the most popular first.
  void sort() {
    Shortlist order(nodes.size());
    for (Row at = 0; at < nodes.size(); ++at) order.offer({popularities[at], rows[at], nodes[at]});
    for (std::size_t at = 0; const auto [popularity, row, node] : order.ranked()) {
      nodes[at] = node;
      rows[at] = row;
      popularities[at++] = popularity;
    }
  }
};

struct Searcher {
  Columns panel;
  Scanner scanner;
  Shortlist list;
};

class LinkSearch {
 public:
  LinkSearch(const Graph& graph, const Vectors& vectors, std::span<const float> inverse_lengths,
             const LinkRequest& request)
      : graph_(graph), vectors_(vectors), inverse_lengths_(inverse_lengths), request_(request) {
    const std::vector<std::uint8_t> sides = sides_of(graph);
    const bool whole = request.from == no_row;
    bipartite_ = !sides.empty();
    unordered_ = whole && !graph.directed && !bipartite_;
    std::vector<std::uint32_t> in_degrees(graph.directed ? graph.node_count() : 0);
    if (graph.directed) {
      for (const Node target : graph.targets) ++in_degrees[target];
    }
    const std::uint8_t source_side = bipartite_ && !whole ? sides[request.from] : 0;
    for (Node node = 0; node < graph.node_count(); ++node) {
      const Row row = trained_row(node);
      if (row == no_row) continue;
      const std::uint32_t out = graph.degree(node);
      const std::uint32_t in = graph.directed ? in_degrees[node] : out;
      const bool on_source_side = bipartite_ && sides[node] == source_side;
      if (whole ? !bipartite_ || on_source_side : node == request.from) sources_.add(node, row, out);
      if (!on_source_side && allowed(node)) targets_.add(node, row, bipartite_ ? std::max(in, out) : in);
    }
    if (whole) {
      sources_.sort();
      targets_.sort();
    }
    if (bipartite_) gather_tastes();
  }

  [[nodiscard]] std::size_t source_count() const { return sources_.nodes.size(); }
  [[nodiscard]] std::size_t target_count() const { return targets_.nodes.size(); }

  // Offers the links from a run of at most `batch` sources to a run of targets. Among several sources, it
  // stops where the targets are too unpopular for any cosine to make up for it.
  void search(std::size_t first, std::size_t end, std::size_t first_target, std::size_t end_target,
              Searcher& searcher) const {
    const auto hopeful = [&](std::size_t target) {
      return request_.from != no_row || searcher.list.wants(highest_cosine + sources_.popularities[first] +
                                                            targets_.popularities[target]);
    };
    // Both ends are then the same list, and a pair is met from its earlier node.
    const bool halved = unordered_ && request_.allowed.empty();
    if (halved) first_target = std::max(first_target, first);
    if (first_target >= end_target || !hopeful(first_target)) return;
    searcher.panel.clear();
    for (std::size_t at = first; at < end; ++at) {
      const auto vector = bipartite_ ? tastes_.row(at) : vectors_.row(sources_.rows[at]);
      searcher.panel.add(vector, inverse_length(vector));
    }
    constexpr std::size_t stride = 256;
    for (; first_target < end_target && hopeful(first_target); first_target += stride) {
      const auto rows =
          std::span(targets_.rows).subspan(first_target, std::min(stride, end_target - first_target));
      searcher.scanner.scan(vectors_, rows, searcher.panel, [&](std::size_t position, std::span<float> dots) {
        const std::size_t place = first_target + position;
        const float popularity = targets_.popularities[place];
        const float inverse = inverse_lengths_[rows[position]];
        for (std::size_t slot = 0; slot < dots.size(); ++slot) {
          const float score = dots[slot] * inverse + popularity + sources_.popularities[first + slot];
          if (!searcher.list.wants(score)) continue;
          const Node source = sources_.nodes[first + slot];
          const Node target = targets_.nodes[place];
          if (!halved) {
            if (is_new(source, target)) searcher.list.offer({score, target, source});
          } else if (const auto [low, high] = std::minmax(source, target);
                     first + slot < place && is_new(low, high)) {
            searcher.list.offer({score, high, low});
          }
        }
      });
    }
  }

 private:
  [[nodiscard]] Row trained_row(Node node) const {
    const Row row = request_.rows.empty() ? node : request_.rows[node];
    return row != no_row && inverse_lengths_[row] > 0 ? row : no_row;
  }

  // Across two sides, a source is stood for by the weighted mean direction of its neighbours. That lies among
  // the targets, and is less noisy than its own vector.
  void gather_tastes() {
    require_memory(4.0 * source_count() * vectors_.dimensions, "Suggest links \"from\" one node at a time.");
    tastes_ = zero_vectors(source_count(), vectors_.dimensions);
    for (std::size_t at = 0; at < source_count(); ++at) {
      const auto taste = writable_row(tastes_, at);
      const std::uint32_t first = graph_.offsets[sources_.nodes[at]];
      const std::uint32_t end = graph_.offsets[sources_.nodes[at] + 1];
      double heaviest = 0;
      for (std::uint32_t edge = first; edge < end; ++edge) heaviest = std::max(heaviest, graph_.weight(edge));
      for (std::uint32_t edge = first; edge < end; ++edge) {
        const Row row = trained_row(graph_.targets[edge]);
        if (row == no_row) continue;
        add_scaled(taste, static_cast<float>(graph_.weight(edge) / heaviest) * inverse_lengths_[row],
                   vectors_.row(row));
      }
      if (inverse_length(taste) == 0) add_scaled(taste, 1, vectors_.row(sources_.rows[at]));
    }
  }

  [[nodiscard]] bool allowed(Node node) const {
    return request_.allowed.empty() || request_.allowed[node] != 0;
  }

  [[nodiscard]] bool is_new(Node source, Node target) const {
    // An undirected pair that could be met from both ends counts from its lower one.
    if (source == target || (unordered_ && source > target && allowed(source))) return false;
    return !graph_.has_edge(source, target) && !(bipartite_ && graph_.has_edge(target, source));
  }

  const Graph& graph_;
  const Vectors& vectors_;
  std::span<const float> inverse_lengths_;
  const LinkRequest& request_;
  bool bipartite_;
  bool unordered_;
  End sources_;
  End targets_;
  Vectors tastes_;
};

}  // namespace

Suggestions suggest_links(const Graph& graph, const Vectors& vectors, std::span<const float> inverse_lengths,
                          const LinkRequest& request, Execution& execution) {
  const LinkSearch links(graph, vectors, inverse_lengths, request);
  const auto top = static_cast<std::size_t>(
      std::clamp<double>(1.0 * links.source_count() * links.target_count(), 1, request.top));
  require_memory(24.0 * top * (execution.threads() + 2), "Lower \"top\".");
  std::vector<Searcher> searchers(execution.threads(),
                                  {Columns(vectors.dimensions, batch), Scanner(batch), Shortlist(top)});
  const Stage stage{execution, "searching"};
  const std::size_t batches = (links.source_count() + batch - 1) / batch;
  // Threads share the sources, or the targets when there are too few sources.
  const std::size_t run = batches < 64 ? 2048 : links.target_count() + 1;
  const std::size_t runs = (links.target_count() + run - 1) / run;
  stage.for_ranges(batches * runs, 1, [&](std::size_t tile, std::size_t, unsigned thread) {
    const std::size_t source = tile / runs * batch;
    const std::size_t target = tile % runs * run;
    links.search(source, std::min(source + batch, links.source_count()), target,
                 std::min(target + run, links.target_count()), searchers[thread]);
  });

  for (const Searcher& other : std::span(searchers).subspan(1)) searchers[0].list.absorb(other.list);
  Suggestions found;
  for (const Match& match : searchers[0].list.ranked()) {
    found.sources.push_back(match.query);
    found.targets.push_back(match.row);
    found.scores.push_back(match.score);
  }
  stage.report(1);
  return found;
}

}  // namespace n2v
