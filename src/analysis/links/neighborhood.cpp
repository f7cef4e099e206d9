#include "analysis/links/neighborhood.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/shortlist.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

// No more of any node's ties are read.
constexpr std::size_t longest_row = 2048;

// The regression's ridge penalty is penalty_base + penalty_per_tie × the source's degree. It matters little,
// because stopping early regularises too.
constexpr float penalty_base = 30;
constexpr float penalty_per_tie = 1;

// A feature is log(1 + evidence / unit). Each unit is about the least evidence that is more than noise.
constexpr float two_steps_unit = 0.01F;
constexpr float walk_unit = 1e-4F;
constexpr float paths_unit = 0.1F;
constexpr float votes_unit = 0.03F;
constexpr float prediction_unit = 0.01F;

// What is left of a degree or a strength below this, once a hidden tie is taken off, is rounding.
constexpr float trace = 0.01F;

float log_scale(float evidence, float unit) { return evidence > 0 ? std::log(1 + evidence / unit) : 0; }

}  // namespace

// In the order of `describe`.
const std::array<float, Neighborhood::feature_count> Neighborhood::usual_weights{
    1, 0.4F, 0.8F, 0.2F, 0.2F, 0.1F, 0.1F, 0.3F, 0.6F, -0.3F, 0, 0.5F};

void Neighborhood::describe(Node node, float* features) const {
  const Evidence& evidence = evidence_[places_[node]];
  const float popularity = log_scale(view_.backward.degree(node) - evidence.hidden, 1);
  const float hidden_inflow = evidence.hidden > 0 ? evidence.hidden / view_.forward.degree(source_) : 0;
  *features++ = evidence.tie > 0 ? 1 : 0;
  *features++ = log_scale(evidence.two_steps, two_steps_unit);
  *features++ = likeness(evidence) / best_likeness_;
  *features++ = log_scale(evidence.walk, walk_unit);
  *features++ = log_scale(evidence.paths, paths_unit);
  *features++ = log_scale(evidence.peer_votes, votes_unit);
  for (std::size_t step = 0; step < regression_steps; ++step)
    *features++ = log_scale(predicted(evidence, step), prediction_unit);
  *features++ = popularity;
  *features++ = scaled_square(popularity);
  *features = log_scale(view_.inflow[node] - hidden_inflow, 1);
}

void Neighborhood::prefetch(Node node) const {
  simd::touch(&places_[node]);
  simd::touch(&view_.inflow[node]);
  simd::touch(&view_.backward.degrees()[node]);
}

void Neighborhood::explore(const Source& source, const Effort& effort) {
  effort_ = effort;
  start(source);
  take_two_steps();
  gather_peers();
  regress();
}

void Neighborhood::make_room(std::size_t ties) {
  evidence_.resize(std::max(evidence_.size(), 1 + std::min(count_ + ties, places_.size())));
}

// Gets ready to read these nodes' rows, and returns how much of each one step can afford.
std::size_t Neighborhood::reserve_rows(const Ties& ties, std::span<const Tie> owners) {
  for (std::size_t length = longest_row;; length /= 2) {
    std::size_t total = 0;
    for (const Tie owner : owners) total += ties.first(owner.node, length).size();
    if (total > effort_.ties_a_step && length > Ties::shortest_cut) continue;
    make_room(total);
    for (const Tie owner : owners) {
      const std::span<const Tie> row = ties.first(owner.node, Ties::shortest_cut);
      if (row.empty()) continue;
      simd::touch(&row.front());
      simd::touch(&row[row.size() / 2]);
      simd::touch(&row.back());
    }
    return length;
  }
}

// It has no branch, since the processor could not predict which nodes are new, and so its cache misses
// overlap.
[[gnu::always_inline]] inline std::uint32_t Neighborhood::place_of(Node node) {
  const std::uint32_t known = places_[node];
  const std::uint32_t is_new = known == 0 ? 1 : 0;
  count_ += is_new;
  const std::uint32_t place = known | (count_ & -is_new);
  places_[node] = place;
  evidence_[place].node = node;
  return place;
}

float Neighborhood::forward_degree(const Evidence& evidence) const {
  return std::max(trace, view_.forward.degree(evidence.node) - (view_.symmetric() ? evidence.hidden : 0));
}

// A cosine between the node's ties and the source's, up to a factor, in which rare ties count for more.
float Neighborhood::likeness(const Evidence& evidence) const {
  return evidence.overlap > 0 ? evidence.overlap / std::sqrt(forward_degree(evidence)) : 0;
}

void Neighborhood::start(const Source& source) {
  for (const Evidence& evidence : reached()) places_[evidence.node] = 0;
  std::fill_n(evidence_.begin(), count_ + 1, Evidence());
  count_ = 0;
  make_room(source.hidden.size() + source.ties_in(view_.forward).size());
  source_ = source.node;
  source_degree_ = 0;
  source_ties_.clear();
  for (const Tie tie : source.hidden) evidence_[place_of(tie.node)].hidden = tie.strength;
  for (const Tie tie : source.ties_in(view_.forward)) {
    Evidence& evidence = evidence_[place_of(tie.node)];
    if (tie.strength - evidence.hidden < trace) continue;
    evidence.tie = tie.strength - evidence.hidden;
    source_degree_ += evidence.tie;
    if (source_ties_.size() < longest_row) source_ties_.push_back({tie.node, evidence.tie});
  }
  work_ = count_ + 1;
}

void Neighborhood::take_two_steps() {
  const auto step = [&](const Ties& ties, bool onward, bool back) {
    const std::size_t length = reserve_rows(ties, source_ties_);
    for (const Tie first : source_ties_) {
      const std::span<const Tie> row = ties.first(first.node, length);
      if (row.empty()) continue;
      const float share = onward ? first.strength / ties.degree(first.node) : 0;
      const float rarity = back ? first.strength / std::sqrt(ties.degree(first.node)) : 0;
      for (const Tie second : row) {
        if (second.node == source_) continue;
        Evidence& evidence = evidence_[place_of(second.node)];
        evidence.two_steps += share * second.strength;
        evidence.overlap += rarity * second.strength;
      }
      work_ += row.size();
    }
  };
  step(view_.forward, true, view_.symmetric());
  if (!view_.symmetric()) step(view_.backward, false, true);
}

// Picks the peers, takes the third step from them, and copies their rows for the regression.
void Neighborhood::gather_peers() {
  // Likenesses get a loop of their own, in which the cache misses on the degrees overlap.
  likenesses_.resize(count_);
  std::ranges::transform(reached(), likenesses_.begin(),
                         [&](const Evidence& evidence) { return likeness(evidence); });
  Shortlist alike(effort_.peers);
  for (std::size_t at = 0; at < count_; ++at) {
    if (likenesses_[at] > 0) alike.offer({likenesses_[at], reached()[at].node});
  }
  std::vector<Tie> chosen(alike.best().size());
  std::ranges::transform(alike.best(), chosen.begin(),
                         [](const Match& match) { return Tie{match.row, match.score}; });
  best_likeness_ = chosen.empty() ? 1 : std::ranges::max(chosen, {}, &Tie::strength).strength;

  const std::size_t length = reserve_rows(view_.forward, chosen);
  std::size_t total = 0;
  for (const Tie peer : chosen) total += view_.forward.first(peer.node, length).size();
  peer_ties_.resize(total);
  work_ += total * 2 * regression_steps;
  peers_.clear();
  std::uint32_t end = 0;
  for (const auto [node, alikeness] : chosen) {
    const Evidence peer = evidence_[places_[node]];
    const float walk = peer.two_steps / forward_degree(peer) / source_degree_;
    const float squared = alikeness * alikeness / (best_likeness_ * best_likeness_);
    float squares = 0;
    float gradient = 0;
    for (const Tie tie : view_.forward.first(node, length)) {
      if (tie.node == source_) continue;
      const std::uint32_t place = place_of(tie.node);
      Evidence& evidence = evidence_[place];
      evidence.walk += walk * tie.strength;
      evidence.paths += alikeness * tie.strength;
      evidence.peer_votes += squared * squared * tie.strength;
      squares += tie.strength * tie.strength;
      gradient += tie.strength * evidence.tie;
      peer_ties_[end++] = {place, tie.strength};
    }
    peers_.push_back({end, squares, gradient});
  }
}

// Ridge regression of the source's row x on its peers' rows P: minimises |x − Pᵀc|² + penalty × |c|², by
// conjugate gradients with the diagonal as preconditioner. Where x is 0, Pᵀc predicts a missing tie. With
// every node as a peer this is EASE (Steck, 2019) but for a scale, and unlike a sum of paths it does not
// count peers twice for saying the same. Each step's prediction is kept, so the fit can choose how far to go.
void Neighborhood::regress() {
  const float penalty = penalty_base + penalty_per_tie * source_degree_;
  residuals_[0].resize(count_ + 1);
  std::ranges::transform(std::span(evidence_).first(count_ + 1), residuals_[0].begin(), &Evidence::tie);
  float last_norm = 0;
  for (std::size_t step = 0; step < regression_steps; ++step) {
    std::vector<float>& residuals = residuals_[step];
    if (step > 0) residuals = residuals_[step - 1];
    float norm = 0;
    for (const Tie* tie = peer_ties_.data(); Peer& peer : peers_) {
      if (step > 0) {
        float gradient = -penalty * peer.coefficient;
        for (const Tie* end = peer_ties_.data() + peer.end; tie != end; ++tie)
          gradient += tie->strength * residuals[tie->node];
        peer.gradient = gradient;
      }
      norm += peer.gradient * peer.gradient / (peer.squares + penalty);
    }

    changes_.clear();
    changes_.resize(count_ + 1);
    const float momentum = last_norm > 0 ? norm / last_norm : 0;
    float curvature = 0;
    for (const Tie* tie = peer_ties_.data(); Peer& peer : peers_) {
      const float direction = peer.gradient / (peer.squares + penalty) + momentum * peer.direction;
      for (const Tie* end = peer_ties_.data() + peer.end; tie != end; ++tie)
        changes_[tie->node] += direction * tie->strength;
      peer.direction = direction;
      curvature += penalty * direction * direction;
    }
    curvature += dot(changes_, changes_);

    const float length = curvature > 0 ? norm / curvature : 0;
    for (Peer& peer : peers_) peer.coefficient += length * peer.direction;
    add_scaled(residuals, -length, changes_);
    last_norm = norm;
  }
}

}  // namespace n2v
