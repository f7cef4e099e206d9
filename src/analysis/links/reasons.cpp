#include "analysis/links/reasons.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/shortlist.hpp"

namespace n2v {
namespace {

// These bound the work for a hub.
constexpr std::size_t most_ties_a_row = 2048;
constexpr std::size_t most_ties = 1 << 17;

}  // namespace

// support(neighbour) = tie(source, neighbour) / √degree(neighbour)
//                      × (tie(neighbour, target) + Σ tie(neighbour, x) × tie(x, target) / degree(x))
// The root keeps a neighbour that everything is linked to from being the reason for everything.
void Reasons::find(const Source& source, Node target, std::span<Node> neighbors) {
  const Ties& ties = graph_.both_ways();
  const std::span<const Tie> around = ties.first(target, most_ties);
  for (const Tie tie : around) {
    if (tie.node != source.node) closeness_[tie.node] = tie.strength / ties.degree(tie.node);
  }
  std::span<const Tie> own = source.ties_in(ties);
  own = own.first(std::min(own.size(), most_ties_a_row));
  const std::size_t length = std::min(most_ties_a_row, most_ties / std::max<std::size_t>(1, own.size()));
  Shortlist best(neighbors.size());
  for (const Tie tie : own) {
    const float degree = ties.degree(tie.node);
    float support = closeness_[tie.node] * degree;
    for (const Tie next : ties.first(tie.node, length)) support += next.strength * closeness_[next.node];
    if (support > 0 && tie.node != target) best.offer({support * tie.strength / std::sqrt(degree), tie.node});
  }
  std::ranges::transform(best.ranked(), neighbors.begin(), &Match::row);
  for (const Tie tie : around) closeness_[tie.node] = 0;
}

}  // namespace n2v
