#include "analysis/links/suggest.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "analysis/links/choice_model.hpp"
#include "analysis/links/lookalikes.hpp"
#include "analysis/links/reasons.hpp"
#include "linalg/shortlist.hpp"
#include "runtime/memory.hpp"

namespace n2v {
namespace {

// With no more possible targets than this, all are weighed.
constexpr std::size_t few_targets = 512;

// For the whole graph's best links, a source offers up to this many times its degree's share of them.
constexpr double share_allowance = 8;

// The whole graph's best links come from few sources. So its search weighs the hubs in full, and orders the
// other sources by the best link that a glance finds. It weighs those in rounds that double, until one adds
// no link. The first round has this many, and more for each link that is asked for.
constexpr std::size_t hub_sources = 512;
constexpr std::size_t first_round = 2048;
constexpr std::size_t first_round_a_link = 4;
constexpr Effort glance{16, 1024, 4};

// The most that the vectors add to the log-odds of a target that no path reaches. Those of separate small
// components can coincide by chance.
constexpr float most_unreached_lift = 3;

// Beside the votes of a source's lookalikes, the fit counts with this weight.
constexpr float unvoted_share = 0.01F;

constexpr std::size_t sources_a_task = 16;
constexpr std::size_t links_a_task = 4;

// Each link becomes an object, and more than this would exhaust JavaScript's heap.
constexpr double most_results = 20e6;

// log σ(log-odds), which is below both 0 and the log-odds.
float log_chance(float log_odds) {
  return std::min(log_odds, 0.0F) - std::log(1 + std::exp(-std::abs(log_odds)));
}

class LinkSearch {
 public:
  LinkSearch(Ranker& ranker, const LinkRequest& request)
      : ranker_(ranker), graph_(ranker.graph()), request_(request) {
    if (request.asker == Asker::newcomer) {
      for (const Node node : request.nodes) liked_.push_back({node, 1});
      const auto across = [&](Tie tie) { return graph_.side(tie.node) != graph_.side(liked_[0].node); };
      if (std::ranges::any_of(liked_, across)) {
        throw Error(ErrorCode::invalid_option,
                    "Option \"like\" has nodes of both sides of a bipartite graph. Give those of one side.");
      }
      sources_.push_back(Source::newcomer);
      return;
    }
    const bool listed = request.asker == Asker::listed;
    std::vector<Node> nodes = listed ? request.nodes : all_rows(graph_.node_count());
    // Hubs tend to have the highest scores, and the sooner those are known, the more sources are passed over.
    if (request.asker == Asker::graph)
      nodes.assign(graph_.by_popularity(0).begin(), graph_.by_popularity(0).end());
    for (const Node node : nodes) {
      const bool asks = listed || (graph_.side(node) == 0 && node < request.source_limit);
      if (asks && ranker.affinity().has_vector(node)) sources_.push_back(node);
    }
  }

  // Fits the models that the sources need, and lists the targets that the request allows.
  void prepare(Execution& execution) {
    std::array<bool, 2> needed{};
    for (const Node node : sources_) needed[source(node).target_side(graph_)] = true;
    const Stage stage = fitting_stage(execution).between(0.2, 1);
    for (unsigned side = 0; side < 2; ++side) {
      if (!needed[side]) continue;
      ranker_.prepare(side, needed[1 - side] ? stage.part(side, 2) : stage);
      targets_[side] = ranker_.model(side).targets;
      if (!request_.allowed.empty()) std::erase_if(targets_[side], [&](Node node) { return !allowed(node); });
    }
    ranker_.reserve(execution.threads());
  }

  Suggestions best_of_each(const Stage& stage) {
    const std::size_t top = std::min(request_.top, most_targets());
    require_results(1.0 * sources_.size() * top, stage);
    std::vector<Match> matches(sources_.size() * top);
    stage.for_ranges(top > 0 ? sources_.size() : 0, 1, [&](std::size_t at, std::size_t, unsigned thread) {
      Shortlist list(top);
      offer_links(sources_[at], top, full_effort, ranker_.candidates(thread), list);
      std::ranges::copy(list.ranked(), &matches[at * top]);
    });
    Suggestions found;
    for (const Match& match : matches) {
      if (match.row != no_row) append(found, match);
    }
    return found;
  }

  Suggestions best_of_all(const Stage& stage) {
    // An undirected pair is met from both ends, and counts once, with the higher of its scores.
    const std::size_t ends = graph_.directed() || graph_.bipartite() ? 1 : 2;
    const auto top =
        static_cast<std::size_t>(std::clamp<double>(1.0 * sources_.size() * most_targets(), 1, request_.top));
    require_results(top, stage,
                    2.0 * sizeof(Match) * ends * top * (stage.execution.threads() + 2) +
                        3.0 * sizeof(Match) * sources_.size());
    Shortlist best(ends * top);
    const std::size_t hubs = std::min(hub_sources, sources_.size());
    offer_shares(std::span(sources_).first(hubs), top, best, stage.between(0, 0.1));
    std::vector<Node> rest(sources_.begin() + static_cast<std::ptrdiff_t>(hubs), sources_.end());
    std::erase_if(rest, [&](Node node) { return !best.wants(highest_score(node)); });
    const std::size_t round = first_round + first_round_a_link * top;
    // With fewer, the glances would cost about what they save.
    const bool glances = rest.size() > 2 * round;
    if (glances) sort_by_promise(rest, stage.between(0.1, 0.7));
    for (std::size_t begin = 0, end = glances ? round : rest.size(); begin < rest.size();
         begin = end, end *= 2) {
      end = std::min(end, rest.size());
      const Stage part = stage.between(0.7, 1).between(1.0 * begin / rest.size(), 1.0 * end / rest.size());
      if (!offer_shares(std::span(rest).subspan(begin, end - begin), top, best, part)) break;
    }

    Suggestions found;
    ankerl::unordered_dense::set<std::uint64_t> pairs;
    for (const Match& match : best.ranked()) {
      const auto [low, high] = std::minmax(match.query, match.row);
      const bool fresh = ends == 1 || pairs.insert(std::uint64_t{low} << 32 | high).second;
      if (fresh && found.scores.size() < top) append(found, match);
    }
    return found;
  }

  void add_reasons(Suggestions& found, const Stage& stage) const {
    const std::size_t places = request_.reasons;
    found.reasons.assign(found.scores.size() * places, no_row);
    std::vector<Reasons> finders(stage.execution.threads(), Reasons(graph_));
    stage.for_ranges(found.scores.size(), links_a_task,
                     [&](std::size_t begin, std::size_t end, unsigned thread) {
                       for (std::size_t at = begin; at < end; ++at) {
                         finders[thread].find(source(found.sources[at]), found.targets[at],
                                              std::span(found.reasons).subspan(at * places, places));
                       }
                     });
  }

 private:
  [[nodiscard]] Source source(Node node) const { return {node, liked_, {}}; }
  [[nodiscard]] std::size_t most_targets() const { return std::max(targets_[0].size(), targets_[1].size()); }
  [[nodiscard]] bool allowed(Node node) const {
    return request_.allowed.empty() || request_.allowed[node] != 0;
  }

  // The score of a link from the node that was certain.
  [[nodiscard]] float highest_score(Node node) const {
    constexpr float rounding = 1e-3F;
    return std::log(1 + graph_.outgoing().degree(node)) + rounding;
  }

  // The fit has seen few targets that no path reaches, and would let a handful of them share all the chance
  // of a source that has no others. But nothing in the graph sets them apart from the rest of its nodes, so
  // none is likelier than a draw by popularity would make it, times a bounded factor for what the vectors
  // say.
  [[nodiscard]] float unreached_log_odds(Node target, float by_graph, float by_vectors) const {
    const float lift = by_vectors / (1 + std::max(by_vectors, 0.0F) / most_unreached_lift);
    return std::min(by_graph, std::log(graph_.share_of_fame(target))) + lift;
  }

  static void append(Suggestions& found, const Match& match) {
    found.sources.push_back(match.query);
    found.targets.push_back(match.row);
    found.scores.push_back(match.score);
  }

  void require_results(double links, const Stage& stage, double other_bytes = 0) const {
    const char* advice = "Lower \"top\", or ask for fewer nodes at a time.";
    if (links * (1 + request_.reasons) > most_results) {
      throw Error(ErrorCode::too_large,
                  std::string("A call gives at most 20 million links and reasons together. ") + advice);
    }
    const double finders =
        request_.reasons > 0 ? 4.0 * graph_.node_count() * (stage.execution.threads() + 1) : 0;
    require_memory((48.0 + 4.0 * request_.reasons) * links + finders + other_bytes, advice);
  }

  // Offers each source's share of the graph's `top` links. Returns whether `best` gained any.
  bool offer_shares(std::span<const Node> sources, std::size_t top, Shortlist& best,
                    const Stage& stage) const {
    std::vector<Shortlist> lists(stage.execution.threads(), Shortlist(best.top()));
    stage.for_ranges(sources.size(), 1, [&](std::size_t at, std::size_t, unsigned thread) {
      const Node node = sources[at];
      if (!best.wants(highest_score(node)) || !lists[thread].wants(highest_score(node))) return;
      const double share = std::max(1.0 / sources_.size(),
                                    graph_.both_ways().of(node).size() / (1.0 + graph_.outgoing().size()));
      const double offered = std::min<double>(std::min(top, most_targets()), share_allowance * share * top);
      offer_links(node, static_cast<std::size_t>(std::ceil(offered)), full_effort, ranker_.candidates(thread),
                  lists[thread]);
    });
    for (const Shortlist& list : lists) best.absorb(list);
    // This prunes the list too, so the floor that it starts from next is the same on any threads.
    std::vector<bool> weighed(graph_.node_count());
    for (const Node node : sources) weighed[node] = true;
    return std::ranges::any_of(best.best(), [&](const Match& match) { return weighed[match.query]; });
  }

  // Orders sources by the best link that a glance finds for each.
  void sort_by_promise(std::span<Node> sources, const Stage& stage) const {
    std::vector<float> promises(sources.size(), std::numeric_limits<float>::lowest());
    stage.for_ranges(sources.size(), sources_a_task,
                     [&](std::size_t begin, std::size_t end, unsigned thread) {
                       for (std::size_t at = begin; at < end; ++at) {
                         Shortlist links(1);
                         offer_links(sources[at], 1, glance, ranker_.candidates(thread), links);
                         for (const Match& link : links.best()) promises[at] = link.score;
                       }
                     });
    Shortlist order(sources.size());
    for (std::size_t at = 0; at < sources.size(); ++at) order.offer({promises[at], sources[at]});
    std::ranges::transform(order.ranked(), sources.begin(), &Match::row);
  }

  // Offers at least `wanted` links from a node, if it has so many possible targets.
  void offer_links(Node node, std::size_t wanted, const Effort& effort, Candidates& candidates,
                   Shortlist& list) const {
    const Source from = source(node);
    const unsigned side = from.target_side(graph_);
    const LinkModel& model = ranker_.model(side);
    const Affinity& affinity = ranker_.affinity();
    const Affinity::Probe probe = affinity.probe(from);

    // Chances are measured against the usual candidates, as they were in the fit, whatever is added to them.
    candidates.gather(from, effort);
    std::vector<float> chances;
    const float log_total =
        choice_chances(candidates.features(), candidates.features().count(), model.weights, chances);

    if (!request_.allowed.empty() || request_.discovery > 0 || wanted > effort.width)
      candidates.add_reached(std::max(wanted, effort.width), {request_.allowed, request_.discovery});
    ankerl::unordered_dense::map<Node, float> votes;
    if (from.ties_in(graph_.both_ways()).empty()) {
      for (const Tie& share : targets_of_lookalikes(ranker_, node, probe)) {
        votes[share.node] = share.strength;
        candidates.add_first({&share.node, 1}, 1);
      }
    }
    const std::span<const Node> near = model.tree.near(probe.direction, wanted);
    candidates.add_first(near, near.size());
    const std::size_t spare = request_.reverse_edges ? 0 : from.ties_in(graph_.incoming()).size();
    candidates.add_first(targets_[side], targets_[side].size() <= few_targets ? few_targets : wanted + spare);

    // What the vectors add is centred on its mean, so that it reorders a source's links and favours no
    // source.
    const std::span<const Node> targets = candidates.nodes();
    Vectors& features = candidates.features();
    const std::vector<float> affinities = affinity.between(probe, targets);
    float vector_sum = 0;
    float chance_sum = 0;
    for (Row row = 1; row <= targets.size(); ++row) {
      if (!affinity.has_vector(targets[row - 1])) continue;
      writable_row(features, row)[column::affinity] = affinities[row - 1];
      if (row >= chances.size()) continue;
      vector_sum += chances[row] * dot(model.vector_weights, features.row(row));
      chance_sum += chances[row];
    }
    const float vector_mean = chance_sum > 0 ? vector_sum / chance_sum : 0;
    const float log_degree = candidates.log_degree();

    for (Row row = 1; row <= targets.size(); ++row) {
      const Node target = targets[row - 1];
      const std::span<const float> x = features.row(row);
      if (!allowed(target) || !affinity.has_vector(target)) continue;
      if (!request_.reverse_edges && x[column::reverse_edge] > 0) continue;
      const float by_graph = dot(model.weights, x) - log_total;
      const float by_vectors = dot(model.vector_weights, x) - vector_mean;
      float log_odds = candidates.reaches(target) ? by_graph + by_vectors
                                                  : unreached_log_odds(target, by_graph, by_vectors);
      if (const auto vote = votes.find(target); vote != votes.end())
        log_odds = std::log(vote->second + unvoted_share * std::exp(log_odds));
      else if (!votes.empty())
        log_odds += std::log(unvoted_share);
      if (!list.wants(log_degree + log_odds)) continue;
      float score = log_degree + log_chance(log_odds);
      if (request_.discovery > 0) score -= request_.discovery * std::log(graph_.fame(target));
      list.offer({score, target, node});
    }
  }

  Ranker& ranker_;
  const LinkGraph& graph_;
  const LinkRequest& request_;
  std::vector<Node> sources_;
  std::vector<Tie> liked_;
  std::array<std::vector<Node>, 2> targets_;  // Those that the request allows, by falling popularity.
};

}  // namespace

Suggestions suggest_links(Ranker& ranker, const LinkRequest& request, Execution& execution) {
  LinkSearch search(ranker, request);
  search.prepare(execution);
  const Stage stage{execution, "searching"};
  const Stage ranking = stage.between(0, request.reasons > 0 ? 0.5 : 1);
  Suggestions found =
      request.asker == Asker::graph ? search.best_of_all(ranking) : search.best_of_each(ranking);
  if (request.reasons > 0) search.add_reasons(found, stage.between(0.5, 1));
  stage.report(1);
  return found;
}

}  // namespace n2v
