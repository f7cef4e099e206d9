#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/links/link_graph.hpp"

namespace n2v {

// Steps of conjugate gradients in the regression on a source's peers. More ranked no better.
constexpr std::size_t regression_steps = 3;

// What the paths from a source say about one node. A path counts for the product of its ties' strengths.
// The source's peers are the nodes whose ties are most like its own.
struct Evidence {
  Node node = 0;
  float tie = 0;         // The strength of the source's own tie to the node.
  float hidden = 0;      // The strength of a tie to the node that is treated as missing.
  float two_steps = 0;   // Resource allocation: Σ 1 / degree(middle).
  float overlap = 0;     // Σ 1 / √degree, over the nodes that both it and the source have ties to.
  float walk = 0;        // The chance that a walk of three steps, through a peer, ends at the node.
  float paths = 0;       // The same paths, each over √(the product of its middle nodes' degrees).
  float peer_votes = 0;  // Σ likeness⁴, over the peers with a tie to the node.
};

// The square of a log degree, on about the scale of the other features.
inline float scaled_square(float log_degree) { return log_degree * log_degree / 10; }

// How much work a source gets.
struct Effort {
  std::size_t peers;
  std::size_t ties_a_step;  // Rows are cut to fit, though none to below Ties::shortest_cut.
  std::size_t width;        // How many candidates each kind of evidence puts forward.
};

// What links are scored with. Dense graphs gain a little from more peers, and sparse ones nothing.
constexpr Effort full_effort{160, 1 << 17, 40};

// The surroundings of one source at a time, in one view. The work for a source has a bound that does not
// depend on the size of the graph or on any degree, but for one pass over the source's own ties.
class Neighborhood {
 public:
  static constexpr std::size_t feature_count = 12;

  // Weights of the features that rank well on most graphs, for a fit to start from and fall back on.
  static const std::array<float, feature_count> usual_weights;

  Neighborhood(const View& view, Node nodes) : view_(view), places_(nodes) {}

  void explore(const Source& source, const Effort& effort = full_effort);

  // The nodes that the last `explore` came across.
  [[nodiscard]] std::span<const Evidence> reached() const { return std::span(evidence_).subspan(1, count_); }

  [[nodiscard]] bool reaches(Node node) const { return places_[node] != 0; }

  // The source's tie to a node that was reached, as a step of the regression predicts it.
  [[nodiscard]] float predicted(const Evidence& evidence, std::size_t step) const {
    return evidence.tie - residuals_[step][&evidence - evidence_.data()];
  }

  // The sum of the source's strengths, without the hidden ones.
  [[nodiscard]] float source_degree() const { return source_degree_; }

  // How many ties the last `explore` read.
  [[nodiscard]] std::size_t work() const { return work_; }

  // Writes the features of a link from the source to any node, reached or not.
  void describe(Node node, float* features) const;

  // Starts to fetch what `describe` reads, so that the cache misses of several nodes overlap.
  void prefetch(Node node) const;

 private:
  struct Peer {
    std::uint32_t end;  // Of its ties in `peer_ties_`, which begin where the last peer's end.
    float squares;      // Of those ties' strengths.
    float gradient;
    float direction = 0;
    float coefficient = 0;
  };

  std::size_t reserve_rows(const Ties& ties, std::span<const Tie> owners);
  void make_room(std::size_t ties);
  std::uint32_t place_of(Node node);
  [[nodiscard]] float forward_degree(const Evidence& evidence) const;
  [[nodiscard]] float likeness(const Evidence& evidence) const;
  void start(const Source& source);
  void take_two_steps();
  void gather_peers();
  void regress();

  const View& view_;
  Effort effort_ = full_effort;
  Node source_ = Source::newcomer;
  float source_degree_ = 0;
  float best_likeness_ = 1;
  std::size_t work_ = 0;
  std::vector<std::uint32_t> places_;  // Each node's place in `evidence_`, or 0, where there is none.
  std::vector<Evidence> evidence_{1};  // Blank at place 0, and after place `count_`.
  std::size_t count_ = 0;
  std::vector<Tie> source_ties_;
  std::vector<Peer> peers_;
  std::vector<Tie> peer_ties_;                                  // They name places, not nodes.
  std::array<std::vector<float>, regression_steps> residuals_;  // After each step, by place.
  std::vector<float> likenesses_, changes_;
};

}  // namespace n2v
