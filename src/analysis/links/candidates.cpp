#include "analysis/links/candidates.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "linalg/shortlist.hpp"

namespace n2v {
namespace {

constexpr std::size_t popular_candidates = 10;

// Each of these puts nodes forward. A tie of a possible target is an edge from it to the source.
std::array<float, 4> leads(const Evidence& evidence) {
  return {evidence.predicted.back(), evidence.walk, evidence.two_steps, evidence.tie};
}

}  // namespace

Candidates::Candidates(const LinkGraph& graph)
    : graph_(graph), rounds_(graph.node_count()), features_{columns(graph), {}} {
  neighborhoods_.reserve(graph.views().size());
  for (const View& view : graph.views()) neighborhoods_.emplace_back(view, graph.node_count());
}

double Candidates::bytes_needed(const LinkGraph& graph) {
  // Three steps reach no more nodes than this, unless the source has more ties itself.
  constexpr Node most_reached = 400'000;
  const double reached = 2.0 * sizeof(Evidence) * std::min(graph.node_count(), most_reached);
  return 4.0 * graph.node_count() + graph.views().size() * (4.0 * graph.node_count() + reached + 1e6);
}

void Candidates::gather(const Source& source) {
  for (Neighborhood& neighborhood : neighborhoods_) neighborhood.explore(source);
  side_ = source.target_side(graph_);
  ++round_;
  if (source.node != Source::newcomer) rounds_[source.node] = round_;
  for (const Tie tie : source.ties_in(graph_.outgoing())) rounds_[tie.node] = round_;
  for (const Tie tie : source.hidden) rounds_[tie.node] = 0;

  nodes_.clear();
  features_.values.assign(features_.dimensions, 0);
  features_.values[column::elsewhere] = 1;
  features_.values[column::elsewhere + 1] = log_degree();
  features_.values[column::elsewhere + 2] = log_degree() * log_degree() / 10;
  add_reached(usual_width, {});
  add_first(graph_.by_popularity(side_), popular_candidates);
}

void Candidates::add_reached(std::size_t width, const Preference& preference) {
  for (const Neighborhood& neighborhood : neighborhoods_) {
    std::vector<Shortlist> lists(leads({}).size(), Shortlist(width));
    for (const Evidence& evidence : neighborhood.reached()) {
      const Node node = evidence.node;
      const float discount =
          preference.discovery > 0 ? std::pow(graph_.fame(node), -preference.discovery) : 1;
      for (std::size_t kind = 0; const float lead : leads(evidence)) {
        Shortlist& list = lists[kind++];
        if (lead <= 0 || !list.wants(lead * discount)) continue;
        if (rounds_[node] == round_ || graph_.side(node) != side_) break;
        if (preference.allowed.empty() || preference.allowed[node] != 0) list.offer({lead * discount, node});
      }
    }
    for (Shortlist& list : lists) {
      for (const Match& match : list.ranked()) add(match.row);
    }
  }
}

void Candidates::add_first(std::span<const Node> nodes, std::size_t count) {
  for (std::size_t at = 0; at < nodes.size() && count > 0; ++at) count -= add(nodes[at]) ? 1 : 0;
}

bool Candidates::add(Node node) {
  if (rounds_[node] == round_) return false;
  rounds_[node] = round_;
  nodes_.push_back(node);
  features_.values.resize(features_.values.size() + features_.dimensions);
  float* features = &writable_row(features_, nodes_.size())[column::first_view];
  for (const Neighborhood& neighborhood : neighborhoods_) {
    neighborhood.describe(node, features);
    features += Neighborhood::feature_count;
  }
  return true;
}

float Candidates::log_degree() const { return std::log(1 + neighborhoods_.back().source_degree()); }

std::size_t Candidates::work() const {
  std::size_t total = 0;
  for (const Neighborhood& neighborhood : neighborhoods_) total += neighborhood.work();
  return total;
}

}  // namespace n2v
