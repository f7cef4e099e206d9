#include "walk/walker.hpp"

#include <algorithm>
#include <array>

namespace n2v {
namespace {

constexpr std::uint32_t no_edge = UINT32_MAX;

}  // namespace

Walker::Walker(const Graph& graph, double p, double q, Execution& execution)
    : graph_(graph), back_bias_(1 / p), far_bias_(1 / q) {
  if (q != 1) edges_.emplace(graph, execution);
  if (graph.weighted()) {
    alias_.resize(graph.targets.size());
    relative_.resize(graph.targets.size());
    heaviest_.resize(graph.node_count());
    execution.for_ranges(graph.node_count(), 512, [&](Node begin, Node end, unsigned) {
      for (Node node = begin; node < end; ++node) tabulate(node);
    });
  }
  if (back_bias_ > far_bias_) {
    // Sources come in ascending order, so one cursor per row finds every reverse edge.
    reverse_.resize(graph.targets.size());
    std::vector<Edge> cursors(graph.offsets);
    for (Node source = 0; source < graph.node_count(); ++source) {
      for (Edge edge = graph.offsets[source]; edge < graph.offsets[source + 1]; ++edge) {
        const Node target = graph.targets[edge];
        Edge& back = cursors[target];
        if (!graph.directed) {
          reverse_[edge] = back++;
          continue;
        }
        const Edge end = graph.offsets[target + 1];
        while (back < end && graph.targets[back] < source) ++back;
        reverse_[edge] = back < end && graph.targets[back] == source ? back : no_edge;
      }
    }
  }
}

double Walker::bytes_needed(const Graph& graph, double q) {
  const double per_edge = sizeof(Edge) + (graph.weighted() ? sizeof(AliasCell) + sizeof(float) : 0);
  return per_edge * graph.targets.size() + 8.0 * graph.node_count() +
         (q != 1 ? EdgeSet::bytes_needed(graph) : 0);
}

void Walker::tabulate(Node node) {
  const Edge first = graph_.offsets[node];
  const auto weights = std::span(graph_.weights).subspan(first, graph_.degree(node));
  if (weights.empty()) return;
  build_alias(weights, std::span(alias_).subspan(first, weights.size()));
  const MeanScale scale(weights);
  for (Edge edge = first; edge < first + weights.size(); ++edge) {
    relative_[edge] = static_cast<float>(scale(graph_.weights[edge]));
    heaviest_[node] = std::max(heaviest_[node], relative_[edge]);
  }
}

Walker::Edge Walker::find(Node source, Node target) const {
  const auto row = graph_.neighbors(source);
  const auto place = std::ranges::lower_bound(row, target);
  return place != row.end() && *place == target ? graph_.offsets[source] + (place - row.begin()) : no_edge;
}

inline Walker::Edge Walker::draw(Node node, std::uint64_t bits) const {
  const Edge first = graph_.offsets[node];
  const std::uint32_t degree = graph_.degree(node);
  if (alias_.empty()) return first + Random::scale(static_cast<std::uint32_t>(bits), degree);
  return first + draw_alias({alias_.data() + first, degree}, bits);
}

// Rejection sampling under an envelope of three parts, so that no bias inflates the others:
//   base    every edge at height 1/q, which is exact for far edges;
//   back    what the return edge needs above that;
//   near    what near edges need above that, when q > 1. It is proposed from the row of t when that
//           is the shorter one, which keeps a step from a leaf through a hub cheap.
inline Walker::Edge Walker::biased_step(Lane& lane) const {
  const Node t = lane.previous;
  const Node v = lane.current;
  const std::uint32_t degree = graph_.degree(v);
  if (degree == 1) return lane.proposal;

  const Edge back = reverse_.empty() ? no_edge : reverse_[lane.arrival];
  const double back_area = back == no_edge ? 0 : (back_bias_ - far_bias_) * relative(back);
  const double base_end = back_area + far_bias_ * degree;
  const double heaviest = heaviest_.empty() ? 1 : heaviest_[v];
  const double width_from_t = heaviest * graph_.degree(t);
  const bool from_t = width_from_t < degree;
  const double total = base_end + std::max(0.0, 1 - far_bias_) * (from_t ? width_from_t : degree);

  Edge edge = lane.proposal;
  for (std::uint32_t trials = 8 + std::min(degree, graph_.degree(t)); trials > 0; --trials) {
    const double point = lane.random.uniform() * total;
    const Node x = graph_.targets[edge];
    if (point < base_end) {
      if (point < back_area) return back;
      const double height = point - back_area;
      const double bias = x == t ? back_bias_ : far_bias_ > 1 && is_near(t, x) ? 1 : far_bias_;
      if (height < bias * degree) return edge;
    } else if (from_t) {
      const Node shared = graph_.neighbors(t)[lane.random.below(graph_.degree(t))];
      if (shared != t && is_near(v, shared)) {
        const Edge near = find(v, shared);
        if (lane.random.uniform() * heaviest < relative(near)) return near;
      }
      continue;
    } else if (x != t && is_near(t, x)) {
      return edge;
    }
    edge = draw(v, lane.random.next());
  }
  return exact_step(lane);
}

// Visits the edges from v to nodes near t, scanning the shorter of the two rows.
template <class Visit>
void Walker::for_near_edges(const Lane& lane, Visit visit) const {
  const Node t = lane.previous;
  const Node v = lane.current;
  if (graph_.degree(t) < graph_.degree(v)) {
    for (const Node x : graph_.neighbors(t)) {
      if (x != t && is_near(v, x)) visit(find(v, x));
    }
  } else {
    for (Edge edge = graph_.offsets[v]; edge < graph_.offsets[v + 1]; ++edge) {
      if (graph_.targets[edge] != t && is_near(t, graph_.targets[edge])) visit(edge);
    }
  }
}

// For when the envelope fits badly: weighs the three kinds of edge, picks a kind, then an edge of it.
Walker::Edge Walker::exact_step(Lane& lane) const {
  const Node t = lane.previous;
  const Node v = lane.current;
  const auto is_far = [&](Edge edge) {
    return graph_.targets[edge] != t && !is_near(t, graph_.targets[edge]);
  };
  const auto near_edges = [&](auto visit) { for_near_edges(lane, visit); };
  const auto far_edges = [&](auto visit) {
    for (Edge edge = graph_.offsets[v]; edge < graph_.offsets[v + 1]; ++edge) {
      if (is_far(edge)) visit(edge);
    }
  };
  const auto weigh = [&](auto edges) {
    double sum = 0;
    edges([&](Edge edge) { sum += relative(edge); });
    return sum;
  };
  const auto pick = [&](auto edges, double sum) {
    double left = lane.random.uniform() * sum;
    Edge picked = no_edge;
    edges([&](Edge edge) {
      if (left >= 0) picked = edge;
      left -= relative(edge);
    });
    return picked;
  };

  const Edge back = find(v, t);
  const double back_weight = back == no_edge ? 0 : relative(back);
  const double near_weight = weigh(near_edges);
  // Where far edges are a good share of the row, they need no scan to be weighed or drawn.
  const double rest = graph_.degree(v) - back_weight - near_weight;
  const bool far_is_common = rest > graph_.degree(v) / 8.0;
  const double far_weight = far_is_common ? rest : weigh(far_edges);

  const double back_end = back_weight * back_bias_;
  const double point = lane.random.uniform() * (back_end + near_weight + far_weight * far_bias_);
  if (point < back_end) return back;
  if (point < back_end + near_weight) return pick(near_edges, near_weight);
  if (!far_is_common) return pick(far_edges, far_weight);
  for (;;) {
    if (const Edge edge = draw(v, lane.random.next()); is_far(edge)) return edge;
  }
}

void Walker::walk(std::span<const Start> starts, std::uint32_t length, Sequences& out) const {
  const std::size_t base = out.nodes.size();
  out.nodes.resize(base + starts.size() * length);
  Node* const walks = out.nodes.data() + base;
  std::array<std::uint32_t, most_at_once> lengths{};
  std::array<Lane, most_at_once> storage;
  std::span<Lane> lanes(storage.data(), starts.size());
  for (std::uint32_t slot = 0; slot < starts.size(); ++slot) {
    lanes[slot] = {.random = starts[slot].random, .current = starts[slot].node, .slot = slot};
    walks[slot * length] = starts[slot].node;
    lengths[slot] = length;
  }

  const bool second_order = back_bias_ != 1 || far_bias_ != 1;
  for (std::uint32_t step = 1; step < length && !lanes.empty(); ++step) {
    for (std::size_t index = 0; index < lanes.size();) {
      Lane& lane = lanes[index];
      if (graph_.degree(lane.current) > 0) {
        lane.proposal = draw(lane.current, lane.random.next());
        ++index;
      } else {
        lengths[lane.slot] = step;
        lane = lanes.back();
        lanes = lanes.first(lanes.size() - 1);
      }
    }
    const bool biased = second_order && step > 1;
    if (biased) {
      for (const Lane& lane : lanes) simd::touch(&graph_.targets[lane.proposal]);
      for (const Lane& lane : lanes) {
        const Node x = graph_.targets[lane.proposal];
        simd::touch(&graph_.offsets[x]);
        if (edges_) simd::touch(edges_->row(lane.previous).home(x));
        if (!reverse_.empty()) simd::touch(&reverse_[lane.arrival]);
      }
    }
    for (Lane& lane : lanes) {
      lane.arrival = biased ? biased_step(lane) : lane.proposal;
      lane.previous = lane.current;
      lane.current = walks[lane.slot * length + step] = graph_.targets[lane.arrival];
    }
  }

  // Closes the gaps that walks which ended early have left.
  Node* end = walks;
  for (std::uint32_t slot = 0; slot < starts.size(); ++slot) {
    const Node* const walk = walks + slot * length;
    end = end == walk ? end + lengths[slot] : std::copy_n(walk, lengths[slot], end);
    out.offsets.push_back(end - out.nodes.data());
  }
  out.nodes.resize(out.offsets.back());
}

}  // namespace n2v
