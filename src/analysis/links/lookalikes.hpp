// Links for a node that has a vector and no edges. The ranker's fit has seen no such source.
#pragma once

#include <vector>

#include "analysis/links/ranker.hpp"

namespace n2v {

// Where the linked nodes that are most like this one lead: each target once, with its share of their votes.
std::vector<Tie> targets_of_lookalikes(const Ranker& ranker, Node node, const Affinity::Probe& probe);

}  // namespace n2v
