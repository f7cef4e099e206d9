// Rejection sampling under an envelope of three parts, so that no bias inflates the others:
//   base    every edge at height 1/q, which is exact for far edges;
//   back    what the return edge needs above that;
//   near    what near edges need above that, when q > 1. It is proposed from the shorter of the rows of
//           t and v, which keeps a step from a leaf through a hub cheap. In a short row, the nodes that
//           the two share are found once and remembered.
// Each stage runs over all undecided steps, and fetches what the next will read. A step that keeps
// being rejected goes on alone, by methods that never scan the longer row.
#include "walk/second_order.hpp"

#include <algorithm>
#include <bit>

#include "walk/weighted_choice.hpp"

namespace n2v {
namespace {

// Rejections that a step takes before a slower method may be the cheaper one.
constexpr std::uint32_t quick_tries = 8;

// A share from 0 to 1 as a height. Adding 2^52 leaves the nearest integer in a double's low bits.
std::uint32_t height_of(double share) {
  return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(share * 0x1p31 + 0x1p52));
}

// `first ? a : b`, without a branch to mispredict.
std::uint32_t choose(bool first, std::uint32_t a, std::uint32_t b) {
  return b ^ ((a ^ b) & -std::uint32_t{first});
}

// The place of the set bit that has `rank` set bits below it.
std::uint32_t nth_bit(std::uint64_t mask, std::uint32_t rank) {
  for (; rank > 0; --rank) mask &= mask - 1;
  return std::countr_zero(mask);
}

// Sources come in ascending order, so one cursor per row finds every reverse edge.
std::vector<EdgeIndex> reverse_edges(const Graph& graph) {
  std::vector<EdgeIndex> reverse(graph.targets.size());
  std::vector<EdgeIndex> cursors(graph.offsets);
  for (Node source = 0; source < graph.node_count(); ++source) {
    for (EdgeIndex edge = graph.offsets[source]; edge < graph.offsets[source + 1]; ++edge) {
      const Node target = graph.targets[edge];
      EdgeIndex& back = cursors[target];
      if (!graph.directed) {
        reverse[edge] = back++;
        continue;
      }
      const EdgeIndex end = graph.offsets[target + 1];
      while (back < end && graph.targets[back] < source) ++back;
      reverse[edge] = back < end && graph.targets[back] == source ? back : no_edge;
    }
  }
  return reverse;
}

}  // namespace

SecondOrder::SecondOrder(const FirstOrder& first_order, double p, double q, bool extended,
                         Execution& execution)
    : first_order_(first_order),
      graph_(first_order.graph()),
      back_bias_(1 / p),
      far_bias_(1 / q),
      near_excess_(std::max(0.0, 1 - far_bias_)),
      back_height_(height_of(std::min(1.0, q / p))),
      near_height_(height_of(std::min(1.0, q))),
      far_weights_(first_order, extended ? std::min(1.0, q) : 1, execution),
      shared_(q > 1 ? graph_.targets.size() : 0) {
  if (q != 1) edges_ = std::make_unique<const EdgeSet>(graph_, execution);
  if (q != 1 && extended && graph_.weighted())
    tightness_ = std::make_unique<const Tightness>(graph_, *edges_, execution);
  if (back_bias_ > far_bias_) reverse_ = reverse_edges(graph_);
}

double SecondOrder::bytes_needed(const Graph& graph, double q, bool extended) {
  return 1.0 * sizeof(EdgeIndex) * (graph.targets.size() + graph.node_count()) +
         (q > 1 ? 8.0 * graph.targets.size() : 0) + (q != 1 ? EdgeSet::bytes_needed(graph) : 0) +
         StretchSampler::bytes_needed(graph) + (extended ? Tightness::bytes_needed(graph) : 0);
}

inline double SecondOrder::nearness(Node previous, EdgeIndex edge) const {
  const Node x = graph_.targets[edge];
  if (!tightness_) return is_near(previous, x) ? 1 : 0;
  const float tightness = (*tightness_)(previous, x);
  const bool noisy = int{tightness < 1} & int{first_order_.relative(edge) < 1};
  // Arithmetic picks the answer, since a branch could not be predicted.
  return static_cast<float>(!noisy) * tightness + static_cast<float>(int{noisy} & int{far_bias_ > 1});
}

double SecondOrder::biased_weight(Node previous, EdgeIndex edge) const {
  if (graph_.targets[edge] == previous) return first_order_.relative(edge) * back_bias_;
  const double near = nearness(previous, edge);
  return first_order_.relative(edge) * (near + (1 - near) * far_bias_);
}

void SecondOrder::apply(std::span<Step> steps) const {
  Selection undecided;
  for (Step& step : steps) undecided.add_if(&step, graph_.degree(step.current) > 1);
  for (std::uint32_t tries = 1; !undecided.all().empty(); ++tries) {
    for (const Step* step : undecided.all()) simd::touch(&graph_.targets[step->edge]);
    const Selection fallen =
        try_base(reverse_.empty() && near_excess_ == 0 ? undecided : try_excess(undecided));
    undecided = {};
    for (Step* const step : fallen.all()) {
      if (tries >= quick_tries && graph_.targets[step->edge] == step->previous) {
        step->edge = step_around_return(*step);
      } else if (tries >= quick_tries + shorter_degree(*step)) {
        // An exact step costs about one try for each edge of the shorter row.
        step->edge = exact_step(*step);
      } else {
        step->propose(first_order_);
        undecided.add_if(step, true);
      }
    }
  }
}

// A bit for each node of the shorter row that is in the longer one too, above a lowest bit that is set.
std::uint64_t SecondOrder::shared(EdgeIndex arrival, Node shorter, Node longer) const {
  std::uint64_t mask = shared_[arrival].load(std::memory_order_relaxed);
  if (mask != 0) return mask;
  const EdgeSet::Row other = edges_->row(longer);
  const auto row = graph_.neighbors(shorter);
  for (const Node x : row) simd::touch(other.home(x));
  mask = 1;
  for (unsigned place = 0; const Node x : row) mask |= std::uint64_t{other.contains(x)} << ++place;
  shared_[arrival].store(mask, std::memory_order_relaxed);
  return mask;
}

// Draws points under the envelope until one falls in the back part or the base, or a near one stands.
// Returns whether that has decided the step's edge.
inline bool SecondOrder::take_excess(Step& step) const {
  const Node t = step.previous;
  const Node v = step.current;
  const double degree = graph_.degree(v);
  const EdgeIndex back = reverse_.empty() ? no_edge : reverse_[step.arrival];
  const double back_end = back == no_edge ? 0 : (back_bias_ - far_bias_) * first_order_.relative(back);
  const double base_end = back_end + far_bias_ * degree;

  const Node shorter = choose(graph_.degree(t) < graph_.degree(v), t, v);
  const Node longer = t ^ v ^ shorter;
  const auto row = graph_.neighbors(shorter);
  const bool listed = near_excess_ > 0 && row.size() < 64;
  const std::uint64_t mask = listed ? shared(step.arrival, shorter, longer) >> 1 : 0;
  const std::uint32_t candidates = listed ? std::popcount(mask) : row.size();
  const double heaviest = first_order_.heaviest(v);
  const bool by_weight = heaviest * candidates > degree;
  const double unit = 1 / (base_end + near_excess_ * (by_weight ? degree : heaviest * candidates));

  const std::uint32_t base_top = height_of(base_end * unit);
  std::uint64_t bits = step.random.next();
  for (std::uint32_t tries = quick_tries + row.size(); bits >> 33 >= base_top; bits = step.random.next()) {
    EdgeIndex near = no_edge;
    if (tries-- == 0) {
      near = exact_step(step);
    } else if (by_weight) {
      near = first_order_.draw(v, step.random.next());
      if (graph_.targets[near] == t) continue;
      if (tightness_ ? step.random.uniform() >= nearness(t, near) : !is_near(t, graph_.targets[near]))
        continue;
    } else {
      const std::uint32_t rank = Random::scale(static_cast<std::uint32_t>(bits), candidates);
      const Node x = row[listed ? nth_bit(mask, rank) : rank];
      if (!(listed || edges_->row(longer).contains(x)) || x == t) continue;
      near = graph_.find_edge(v, x);
      const double excess = first_order_.relative(near) * (tightness_ ? nearness(t, near) : 1);
      if (graph_.weighted() && step.random.uniform() * heaviest >= excess) continue;
    }
    step.edge = near;
    return true;
  }
  const bool goes_back = bits >> 33 < height_of(back_end * unit);
  step.edge = choose(goes_back, back, step.edge);
  return goes_back;
}

// Returns the steps whose points have fallen in the base.
SecondOrder::Selection SecondOrder::try_excess(const Selection& steps) const {
  for (const Step* step : steps.all()) {
    if (!reverse_.empty()) simd::touch(&reverse_[step->arrival]);
    if (!shared_.empty()) (void)shared_[step->arrival].load(std::memory_order_relaxed);
  }
  Selection on_base;
  for (Step* const step : steps.all()) on_base.add_if(step, !take_excess(*step));
  return on_base;
}

// Returns the steps whose proposals lie above their bias.
SecondOrder::Selection SecondOrder::try_base(const Selection& steps) const {
  const Node* const targets = graph_.targets.data();
  // A low enough height stands whether the edge is near or far, and needs no look-up.
  Selection high;
  Selection fallen;
  for (Step* const step : steps.all()) {
    const bool back = targets[step->edge] == step->previous;
    fallen.add_if(step, int{back} & int{step->height >= back_height_});
    high.add_if(step, int{!back} & int{step->height >= near_height_});
  }
  if (tightness_) {
    for (const Step* step : high.all()) tightness_->touch(step->previous, targets[step->edge]);
    for (Step* const step : high.all()) {
      const double near = nearness(step->previous, step->edge);
      fallen.add_if(step, step->height >= height_of(1 - near + near / far_bias_));
    }
    return fallen;
  }
  for (const Step* step : high.all()) simd::touch(edges_->row(step->previous).home(targets[step->edge]));
  for (Step* const step : high.all()) {
    fallen.add_if(step, edges_->row(step->previous).contains(targets[step->edge]));
  }
  return fallen;
}

// For a step whose proposal is a heavy return edge that keeps being rejected. That edge gets its exact
// weight, and the others are drawn under an envelope of their own.
EdgeIndex SecondOrder::step_around_return(Step& step) const {
  const Node v = step.current;
  const EdgeIndex back = step.edge;
  const Stretch before{graph_.offsets[v], back};
  const Stretch after{back + 1, graph_.offsets[v + 1]};
  const double top = std::max(1.0, far_bias_);
  const double back_end = biased_weight(step.previous, back);
  const double before_end = back_end + top * far_weights_.weight(v, before);
  const double after_end = before_end + top * far_weights_.weight(v, after);
  for (std::uint32_t tries = shorter_degree(step); tries > 0; --tries) {
    const double point = step.random.uniform() * after_end;
    if (point < back_end) return back;
    const EdgeIndex edge = far_weights_.draw(v, point < before_end ? before : after, step.random);
    if (step.random.uniform() * top * far_weights_.weight(edge) < biased_weight(step.previous, edge))
      return edge;
  }
  return exact_step(step);
}

// For when no envelope fits: weighs the return edge and the near edges one by one, and the far edges by the
// stretches between those.
EdgeIndex SecondOrder::exact_step(Step& step) const {
  const Node t = step.previous;
  const Node v = step.current;
  WeightedChoice<Stretch> choice(step.random);
  EdgeIndex unweighed = graph_.offsets[v];
  const auto offer_far_edges = [&](EdgeIndex end) {
    choice.offer({unweighed, end}, far_bias_ * far_weights_.weight(v, {unweighed, end}));
  };
  // Edges must come in ascending order.
  const auto offer_edge = [&](EdgeIndex edge) {
    offer_far_edges(edge);
    unweighed = edge + 1;
    choice.offer({edge, unweighed}, biased_weight(t, edge));
  };
  const EdgeIndex back = graph_.find_edge(v, t);
  const auto offer_return_before = [&](EdgeIndex end) {
    if (unweighed <= back && back < end) offer_edge(back);
  };

  const bool from_t = graph_.degree(t) < graph_.degree(v);
  for (const Node& x : graph_.neighbors(from_t ? t : v)) {
    if (x == t || !is_near(from_t ? v : t, x)) continue;
    const EdgeIndex near = from_t ? graph_.find_edge(v, x) : &x - graph_.targets.data();
    offer_return_before(near);
    offer_edge(near);
  }
  offer_return_before(graph_.offsets[v + 1]);
  offer_far_edges(graph_.offsets[v + 1]);
  return far_weights_.draw(v, choice.chosen(), step.random);
}

}  // namespace n2v
