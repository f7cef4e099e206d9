#pragma once

#include <cstdint>
#include <vector>

#include "analysis/links/ranker.hpp"
#include "runtime/execution.hpp"

namespace n2v {

enum class Asker {
  graph,     // The best `top` links of the whole graph.
  everyone,  // `top` links for each node, or for each of side 0 if there are sides.
  listed,    // `top` links for each of `nodes`.
  newcomer,  // `top` links for a newcomer with ties to `nodes`, which are distinct and on one side.
};

struct LinkRequest {
  Asker asker = Asker::graph;
  std::vector<Node> nodes;
  std::vector<std::uint8_t> allowed;  // Whether each node may be a target. Empty when all may.
  std::size_t top = 10;
  float discovery = 0;         // The score loses this much of log(the target's fame).
  std::size_t reasons = 0;     // How many supporting neighbours to name for each link.
  bool reverse_edges = true;   // Whether the reverse of a directed edge may be suggested.
  Node source_limit = no_row;  // Nodes from this one on are sources only if they are listed.
};

// Parallel lists, best first for each source or for the whole graph.
struct Suggestions {
  std::vector<Node> sources;
  std::vector<Node> targets;
  std::vector<float> scores;
  std::vector<Node> reasons;  // `request.reasons` places for each link. The spare ones hold `no_row`.
};

// The likeliest edges that the graph lacks, between trained nodes, and across its sides if it has them.
//
//   score = log(1 + degree of the source) + log(chance that its next link is to the target)
//
// A link's score does not depend on what else is asked. Each source weighs a bounded number of candidates,
// from its neighbourhood, from the vectors and by popularity, so time is linear in the sources. The search of
// the whole graph passes over those whose degree is too low for any chance to make up for it, and of
// thousands that remain it weighs in full only the most promising, so it can miss a link that is among the
// best.
Suggestions suggest_links(Ranker& ranker, const LinkRequest& request, Execution& execution);

// Where `suggest_links` reports the progress of what is done once for a graph.
inline Stage fitting_stage(Execution& execution) { return {execution, "fitting"}; }

}  // namespace n2v
