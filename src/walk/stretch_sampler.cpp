#include "walk/stretch_sampler.hpp"

#include "walk/weighted_choice.hpp"

namespace n2v {

StretchSampler::StretchSampler(const FirstOrder& first_order, double light_factor, Execution& execution)
    : first_order_(first_order),
      graph_(first_order.graph()),
      light_factor_(light_factor),
      sums_(graph_.weights.size()) {
  if (sums_.empty()) return;
  execution.for_ranges(graph_.node_count(), rows_per_table_task, [&](Node begin, Node end, unsigned) {
    for (Node node = begin; node < end; ++node) {
      for (std::uint32_t branch = graph_.degree(node); branch-- > 1;) {
        sums_[graph_.offsets[node] + branch] =
            static_cast<float>(branch_weight(node, 2 * branch) + branch_weight(node, 2 * branch + 1));
      }
    }
  });
}

double StretchSampler::branch_weight(Node node, std::uint32_t branch) const {
  const EdgeIndex first = graph_.offsets[node];
  const std::uint32_t degree = graph_.degree(node);
  return branch < degree ? sums_[first + branch] : weight(first + branch - degree);
}

// Visits the fewest branches whose edges are together the stretch.
template <class Visit>
void StretchSampler::for_covering_branches(Node node, Stretch stretch, Visit visit) const {
  std::uint32_t low = stretch.begin - graph_.offsets[node] + graph_.degree(node);
  std::uint32_t high = stretch.end - graph_.offsets[node] + graph_.degree(node);
  for (; low < high; low /= 2, high /= 2) {
    if (low % 2 == 1) visit(low++);
    if (high % 2 == 1) visit(--high);
  }
}

double StretchSampler::weight(Node node, Stretch stretch) const {
  if (sums_.empty()) return stretch.end - stretch.begin;
  double sum = 0;
  for_covering_branches(node, stretch, [&](std::uint32_t branch) { sum += branch_weight(node, branch); });
  return sum;
}

EdgeIndex StretchSampler::draw(Node node, Stretch stretch, Random& random) const {
  const std::uint32_t size = stretch.end - stretch.begin;
  if (sums_.empty() || size == 1) return stretch.begin + random.below(size);
  WeightedChoice<std::uint32_t> choice(random);
  for_covering_branches(node, stretch,
                        [&](std::uint32_t branch) { choice.offer(branch, branch_weight(node, branch)); });
  std::uint32_t branch = choice.chosen();
  while (branch < graph_.degree(node)) {
    const double left = branch_weight(node, 2 * branch);
    const double right = branch_weight(node, 2 * branch + 1);
    branch = 2 * branch + (random.uniform() * (left + right) < left ? 0 : 1);
  }
  return graph_.offsets[node] + branch - graph_.degree(node);
}

}  // namespace n2v
