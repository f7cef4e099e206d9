#include "analysis/cluster/unlinked.hpp"

#include <algorithm>

#include "linalg/kmeans.hpp"
#include "linalg/shortlist.hpp"

namespace n2v {
namespace {

// Of a cell's communities, only those with the most members there are weighed.
constexpr std::size_t most_candidates = 256;

struct Cell {
  std::vector<Row> linked;
  std::vector<Row> unlinked;
};

}  // namespace

void place_unlinked(const Network& network, const Vectors& points, std::span<const std::uint32_t> cell_of,
                    const Stage& stage, Communities& communities) {
  std::vector<Cell> cells(std::ranges::max(cell_of) + 1);
  for (Row node = 0; node < network.size(); ++node) {
    (network.degree(node) > 0 ? cells[cell_of[node]].linked : cells[cell_of[node]].unlinked).push_back(node);
  }
  LinkSums members(network.size());
  std::vector<Row> candidate_of(network.size(), no_row);
  for (const auto& [linked, unlinked] : cells) {
    if (unlinked.empty()) continue;
    if (linked.empty()) {
      for (const Row node : unlinked) communities[node] = communities[unlinked[0]];
      continue;
    }
    for (const Row node : linked) members.add(communities[node], 1);
    Shortlist largest(most_candidates);
    for (const Row community : members.reached())
      largest.offer({static_cast<float>(members[community]), community});
    members.clear();

    // A candidate is represented by the direction of its members in this cell.
    const std::span<const Match> candidates = largest.ranked();
    for (Row at = 0; at < candidates.size(); ++at) candidate_of[candidates[at].row] = at;
    Vectors sums = zero_vectors(candidates.size(), points.dimensions);
    for (const Row node : linked) {
      if (const Row at = candidate_of[communities[node]]; at != no_row)
        add_scaled(writable_row(sums, at), 1, points.row(node));
    }
    for (const Match& candidate : candidates) candidate_of[candidate.row] = no_row;
    scan_rows(points, unlinked, Columns(gather(sums, all_rows(sums.count()), true)), stage,
              [&, &nodes = unlinked](std::size_t at, std::span<float> cosines) {
                communities[nodes[at]] = candidates[std::ranges::max_element(cosines) - cosines.begin()].row;
              });
  }
  renumber(communities);
}

}  // namespace n2v
