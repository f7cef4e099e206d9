// The Leiden method (Traag, Waltman and van Eck, 2019), which raises the modularity of a partition. Each
// function goes on from the partition that it is given, so a start may be single nodes or an earlier result.
#pragma once

#include "analysis/cluster/network.hpp"
#include "runtime/random.hpp"
#include "runtime/stage.hpp"

namespace n2v {

struct MoveRules {
  double resolution = 1;    // Higher ones give smaller communities.
  bool keep_count = false;  // No community may be made or emptied.
};

// Moves single nodes to the communities that suit them best, until none gains by moving.
void move_nodes(const Network& network, const MoveRules& rules, Random random, const Stage& stage,
                Communities& communities);

// Moves nodes, and then ever larger connected groups of them, again and again while that gains enough.
void leiden(const Network& network, double resolution, Random random, const Stage& stage,
            Communities& communities);

// Makes each connected part of a community a community, which never lowers the modularity.
void split_disconnected(const Network& network, Communities& communities);

}  // namespace n2v
