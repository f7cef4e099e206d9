#pragma once

#include "analysis/cluster/network.hpp"
#include "runtime/stage.hpp"

namespace n2v {

// Gives each node without edges a community by its vector: the nearest of those that have linked members in
// its k-means cell. The nodes of a cell that has no such members make a community of their own.
// `points` has each node's vector, at length 1. The communities end up numbered without gaps.
void place_unlinked(const Network& network, const Vectors& points, std::span<const std::uint32_t> cell_of,
                    const Stage& stage, Communities& communities);

}  // namespace n2v
