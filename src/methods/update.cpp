// A node's vector is close to a linear function of the mean of its neighbours' vectors, whichever method made
// them. That function is fitted on the nodes that did not change, and then places those that did. It is the
// "à la carte" embedding of Khodak et al. (2018), with neighbours for contexts.
#include "methods/update.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "linalg/dense.hpp"
#include "linalg/linear_map.hpp"
#include "methods/prepared_graph.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

// A node moves this many times its changed share of the way to its new place. Less lags behind a graph that
// changes by small steps, and more disturbs the nearest neighbours of the nodes that stay.
constexpr float gain = 6;

// Nodes that move at least this much of the way are placed again and again, since their neighbours move too.
// Each time, the last place counts with this weight, where the next one has 1.
constexpr float long_move = 0.5F;
constexpr unsigned sweeps = 6;
constexpr float inertia = 0.5F;

// Before its move, a node's old vector counts for its neighbours with the share that it keeps, or with this.
constexpr float least_trust = 0.05F;

// The map is fitted on at most this many nodes. Its ridge is a share of the inputs' mean variance, and a
// constant that keeps it near the identity on a small graph. Wider vectors take the neighbours' mean as it
// is.
constexpr std::size_t most_examples = 4096;
constexpr float ridge_share = 0.2F;
constexpr float least_ridge = 1;
constexpr std::size_t widest_map = 512;

// An old node keeps a good part of its edges if less than this share of them changed.
constexpr float most_changed_share = 0.75F;

constexpr std::size_t nodes_per_task = 256;

class Placer {
 public:
  Placer(const Graph& graph, const KnownVectors& known, Execution& execution)
      : graph_(graph),
        stage_{execution, "updating"},
        size_(known.vectors.dimensions),
        places_(graph.node_count()) {
    const std::vector<float> inverses = inverse_lengths(known.vectors);
    for (Node node = 0; node < graph.node_count(); ++node) {
      if (!known.has(node)) continue;
      places_[node] = {known.vectors.row(known.rows[node]).data(), inverses[known.rows[node]]};
    }
  }

  Update run(std::span<const float> shares, const Vectors& hints, float hint_weight) {
    Update result;
    for (Node node = 0; node < graph_.node_count(); ++node) {
      Place& place = places_[node];
      const bool is_new = place.values == nullptr;
      const bool has_hint = !hints.values.empty() && inverse_length(hints.row(node)) > 0;
      if (is_new ? graph_.degree(node) == 0 && !has_hint : shares[node] == 0) continue;
      const float share = is_new ? 1 : shares[node];
      if (!is_new || graph_.degree(node) > 0) result.changed_shares += share;
      result.moved.push_back(node);
      place.move = std::min(1.0F, gain * share);
      place.trust = std::max(1 - place.move, least_trust);
    }
    const std::vector<Place> before = places_;
    const float length = mean_length();
    forget_stale_vectors(shares);
    const Vectors map = fitted_map();
    const float lean = hint_weight > 0 ? std::min(hint_weight, earned_weight(hints, map)) : 0;
    // Training knows nothing of features, so a node that its neighbours cannot place goes by its hint.
    std::vector<bool> adrift(graph_.node_count());
    for (const Node node : result.moved)
      adrift[node] = hint_weight > 0 && !is_anchored(node) && inverse_length(hints.row(node)) > 0;
    result.vectors = zero_vectors(result.moved.size(), size_);

    for (unsigned sweep = 0; sweep < sweeps; ++sweep) {
      std::vector<Node> nodes;
      std::vector<Row> rows;
      for (Row row = 0; row < result.moved.size(); ++row) {
        const Node node = result.moved[row];
        if (places_[node].move < long_move ? sweep + 1 < sweeps : !is_anchored(node) && !adrift[node])
          continue;
        nodes.push_back(node);
        rows.push_back(row);
      }
      Vectors targets = targets_of(nodes, map, stage_.between(0.2, 1).part(sweep, sweeps));
      for (std::size_t at = 0; at < nodes.size(); ++at) {
        const Node node = nodes[at];
        const Place& old = before[node];
        const auto target = writable_row(targets, at);
        scale(target, inverse_length(target));
        if (!hints.values.empty())
          lean_towards_hint(target, node, hints.row(node), adrift[node] ? hint_weight : lean);
        const float inverse = old.values != nullptr ? old.inverse_length : 1 / length;
        move_part_way(old, target);
        // All move at once, so two nodes that depend on each other would trade places in every sweep.
        if (const auto last = result.vectors.row(rows[at]); sweep > 0) {
          scale(target, inverse_length(target));
          add_scaled(target, inertia * inverse_length(last), last);
        }
        scale(target, inverse_length(target) / inverse);
        places_[node] = {result.vectors.row(rows[at]).data(), inverse, old.move};
      }
      scatter(targets, rows, result.vectors);
    }
    stage_.report(1);
    return result;
  }

 private:
  struct Place {
    const float* values = nullptr;  // Null until the node has a vector.
    float inverse_length = 0;
    float move = 0;  // The share of the way to its target.
    float trust = 1;
  };

  [[nodiscard]] std::span<const float> vector_of(Node node) const { return {places_[node].values, size_}; }

  // Features say the more about a node, the fewer edges it has.
  void lean_towards_hint(std::span<float> target, Node node, std::span<const float> hint,
                         float hint_weight) const {
    const float weight = graph_.degree(node) == 0 ? 1 : hint_weight / std::sqrt(1.0F + graph_.degree(node));
    scale(target, 1 - weight);
    add_scaled(target, weight * inverse_length(hint), hint);
  }

  // Replaces `target` by the direction that lies the node's share of the way to it.
  void move_part_way(const Place& old, std::span<float> target) const {
    scale(target, old.move * inverse_length(target));
    if (old.values != nullptr) add_scaled(target, (1 - old.move) * old.inverse_length, {old.values, size_});
  }

  [[nodiscard]] float mean_length() const {
    double total = 0;
    double count = 0;
    for (const Place& place : places_) {
      if (place.values == nullptr) continue;
      total += 1 / place.inverse_length;
      ++count;
    }
    return static_cast<float>(total / count);
  }

  [[nodiscard]] std::size_t placed_neighbors(Node node) const {
    return std::ranges::count_if(graph_.neighbors(node),
                                 [&](Node next) { return next != node && places_[next].values != nullptr; });
  }

  // An old vector still says where a node belongs if the node hardly moves, or if it kept a good part of its
  // edges and is joined to one that hardly moves by others that did. Any other node is placed like a new one.
  void forget_stale_vectors(std::span<const float> shares) {
    std::vector<bool> doubted(graph_.node_count());
    for (Node node = 0; node < graph_.node_count(); ++node) doubted[node] = places_[node].move >= long_move;
    const auto kept_edges = [&](Node node) {
      return doubted[node] && places_[node].values != nullptr && shares[node] < most_changed_share;
    };
    const auto vouches = [&](Node node) { return !doubted[node] && places_[node].values != nullptr; };
    std::vector<Node> pending;
    for (Node root = 0; root < graph_.node_count(); ++root) {
      if (!kept_edges(root) || std::ranges::none_of(graph_.neighbors(root), vouches)) continue;
      doubted[root] = false;
      for (pending.push_back(root); !pending.empty();) {
        const Node node = pending.back();
        pending.pop_back();
        for (const Node next : graph_.neighbors(node)) {
          if (!kept_edges(next)) continue;
          doubted[next] = false;
          pending.push_back(next);
        }
      }
    }
    for (Node node = 0; node < graph_.node_count(); ++node) {
      if (doubted[node]) places_[node].values = nullptr;
    }
  }

  // Whether the node's neighbours can place it. Where most of them have no vector they cannot, as means would
  // shrink such a region to a point. That is left to training.
  [[nodiscard]] bool is_anchored(Node node) const {
    return places_[node].values != nullptr || 2 * placed_neighbors(node) >= graph_.degree(node);
  }

  // Some of the nodes that hardly move, evenly spread, each with a neighbour that has a vector.
  [[nodiscard]] std::vector<Node> settled_nodes() const {
    std::vector<Node> nodes;
    const std::size_t step = (graph_.node_count() + most_examples - 1) / most_examples;
    for (Node node = 0; node < graph_.node_count(); node += step) {
      if (places_[node].values != nullptr && places_[node].move < long_move && placed_neighbors(node) > 0)
        nodes.push_back(node);
    }
    return nodes;
  }

  // For each node, the direction of its neighbours' mean, through `map` if there is one.
  [[nodiscard]] Vectors targets_of(std::span<const Node> nodes, const Vectors& map,
                                   const Stage& stage) const {
    Vectors means = zero_vectors(nodes.size(), size_);
    stage.part(0, 2).for_ranges(
        nodes.size(), nodes_per_task, [&](std::size_t begin, std::size_t end, unsigned) {
          for (std::size_t at = begin; at < end; ++at) {
            const auto mean = writable_row(means, at);
            for (EdgeIndex edge = graph_.offsets[nodes[at]]; edge < graph_.offsets[nodes[at] + 1]; ++edge) {
              const Place& next = places_[graph_.targets[edge]];
              if (next.values == nullptr) continue;
              const auto weight = static_cast<float>(graph_.weight(edge));
              add_scaled(mean, weight * next.trust * next.inverse_length, {next.values, size_});
            }
            scale(mean, inverse_length(mean));
          }
        });
    if (map.values.empty()) return means;
    return mapped(means, map, stage.part(1, 2));
  }

  // The map from the direction of a node's neighbours to its own.
  [[nodiscard]] Vectors fitted_map() const {
    if (size_ > widest_map) return {};
    const Stage stage = stage_.paused(0);
    const std::vector<Node> nodes = settled_nodes();
    Vectors own = zero_vectors(nodes.size(), size_);
    for (std::size_t at = 0; at < nodes.size(); ++at)
      add_scaled(writable_row(own, at), places_[nodes[at]].inverse_length, vector_of(nodes[at]));
    const float ridge = least_ridge + ridge_share * nodes.size() / size_;
    return fit_map(targets_of(nodes, {}, stage), own, ridge, 1, stage);
  }

  // The weight at which hints best mend what the neighbours say of the settled nodes. A hint is a linear
  // guess, and can be poor where the features themselves are good, as coordinates are.
  [[nodiscard]] float earned_weight(const Vectors& hints, const Vectors& map) const {
    const std::vector<Node> nodes = settled_nodes();
    Vectors targets = targets_of(nodes, map, stage_.paused(0));
    std::vector<float> lean(size_);
    float mended = 0;
    float leaned = std::numeric_limits<float>::min();
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const auto target = writable_row(targets, at);
      scale(target, inverse_length(target));
      std::ranges::copy(target, lean.begin());
      lean_towards_hint(lean, nodes[at], hints.row(nodes[at]), 1);
      add_scaled(lean, -1, target);
      mended += dot(lean, vector_of(nodes[at])) * places_[nodes[at]].inverse_length - dot(lean, target);
      leaned += dot(lean, lean);
    }
    return std::max(0.0F, mended / leaned);
  }

  const Graph& graph_;
  Stage stage_;
  std::size_t size_;
  std::vector<Place> places_;
};

}  // namespace

Update update(const Graph& given, const KnownVectors& known, std::span<const float> shares,
              const Features* features, Execution& execution) {
  constexpr double copies = 4;  // Of every vector, if all nodes move.
  require_memory(copies * Matrix::bytes_needed(given.node_count(), known.vectors.dimensions) +
                     PreparedGraph::bytes_needed(given),
                 "Use a graph with fewer nodes.");
  const PreparedGraph graph(given, false);
  Placer placer(*graph, known, execution);
  if (features == nullptr) return placer.run(shares, {}, 0);
  return placer.run(shares, predict_from_features(*features, known, execution), features->weight.value_or(0));
}

}  // namespace n2v
