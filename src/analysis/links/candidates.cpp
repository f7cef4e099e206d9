#include "analysis/links/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "linalg/shortlist.hpp"
#include "runtime/simd.hpp"

namespace n2v {
namespace {

constexpr std::size_t popular_candidates = 10;

// The kinds of evidence that put nodes forward.
constexpr std::size_t lead_count = 4;
constexpr float least_lead = std::numeric_limits<float>::min();

// A tie of a possible target is an edge from it to the source.
simd::f32x4 leads_of(const Neighborhood& neighborhood, const Evidence& evidence) {
  return simd::f32x4{neighborhood.predicted(evidence, regression_steps - 1), evidence.walk,
                     evidence.two_steps, evidence.tie};
}

}  // namespace

Candidates::Candidates(const LinkGraph& graph)
    : graph_(graph), closed_(graph.node_count()), features_{columns(graph), {}} {
  neighborhoods_.reserve(graph.views().size());
  for (const View& view : graph.views()) neighborhoods_.emplace_back(view, graph.node_count());
}

double Candidates::bytes_needed(const LinkGraph& graph) {
  // Three steps reach no more nodes than this, unless the source has more ties itself.
  constexpr Node most_reached = 400'000;
  const double reached = 2.0 * (sizeof(Evidence) + sizeof(float) * (regression_steps + 2)) *
                         std::min(graph.node_count(), most_reached);
  constexpr double lists = 1e6;
  return 1.0 * graph.node_count() +
         graph.views().size() * (1.0 * sizeof(Node) * graph.node_count() + reached + lists);
}

void Candidates::gather(const Source& source, const Effort& effort) {
  for (Neighborhood& neighborhood : neighborhoods_) neighborhood.explore(source, effort);
  side_ = source.target_side(graph_);
  for (const Node node : closed_nodes_) closed_[node] = false;
  closed_nodes_.clear();
  if (source.node != Source::newcomer) close(source.node);
  for (const Tie tie : source.ties_in(graph_.outgoing())) close(tie.node);
  for (const Tie tie : source.hidden) closed_[tie.node] = false;

  nodes_.clear();
  features_.values.assign(features_.dimensions, 0);
  features_.values[column::elsewhere] = 1;
  features_.values[column::elsewhere + 1] = log_degree();
  features_.values[column::elsewhere + 2] = scaled_square(log_degree());
  add_reached(effort.width, {});
  add_first(graph_.by_popularity(side_), popular_candidates);
}

void Candidates::add_reached(std::size_t width, const Preference& preference) {
  for (const Neighborhood& neighborhood : neighborhoods_) {
    std::vector<Shortlist> lists(lead_count, Shortlist(width));
    auto floors = simd::splat<simd::f32x4>(least_lead);
    for (const Evidence& evidence : neighborhood.reached()) {
      const Node node = evidence.node;
      simd::f32x4 leads = leads_of(neighborhood, evidence);
      if (!simd::any(leads >= floors) || closed_[node] || graph_.side(node) != side_) continue;
      if (!preference.allowed.empty() && preference.allowed[node] == 0) continue;
      if (preference.discovery > 0) leads *= std::pow(graph_.fame(node), -preference.discovery);
      for (std::size_t kind = 0; kind < lead_count; ++kind) {
        if (leads[kind] < floors[kind]) continue;
        lists[kind].offer({leads[kind], node});
        floors[kind] = std::max(least_lead, lists[kind].floor());
      }
    }
    for (Shortlist& list : lists) {
      for (const Match& match : list.best()) add(match.row);
    }
  }
  describe_added();
}

void Candidates::add_first(std::span<const Node> nodes, std::size_t count) {
  for (std::size_t at = 0; at < nodes.size() && count > 0; ++at) count -= add(nodes[at]) ? 1 : 0;
  describe_added();
}

void Candidates::close(Node node) {
  closed_[node] = true;
  closed_nodes_.push_back(node);
}

bool Candidates::add(Node node) {
  if (closed_[node]) return false;
  close(node);
  nodes_.push_back(node);
  return true;
}

// Gives a row of features to each candidate that has none yet.
void Candidates::describe_added() {
  const std::size_t described = features_.count() - 1;
  features_.values.resize((nodes_.size() + 1) * features_.dimensions);
  for (std::size_t first = column::first_view; const Neighborhood& neighborhood : neighborhoods_) {
    for (const Node node : std::span(nodes_).subspan(described)) neighborhood.prefetch(node);
    for (std::size_t at = described; at < nodes_.size(); ++at)
      neighborhood.describe(nodes_[at], &writable_row(features_, at + 1)[first]);
    first += Neighborhood::feature_count;
  }
}

bool Candidates::reaches(Node node) const {
  return std::ranges::any_of(neighborhoods_, [&](const Neighborhood& each) { return each.reaches(node); });
}

float Candidates::log_degree() const { return std::log(1 + neighborhoods_.back().source_degree()); }

std::size_t Candidates::work() const {
  std::size_t total = 0;
  for (const Neighborhood& neighborhood : neighborhoods_) total += neighborhood.work();
  return total;
}

}  // namespace n2v
