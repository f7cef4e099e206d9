#include "methods/prepared_graph.hpp"

#include <algorithm>
#include <cmath>

#include "graph/two_way.hpp"
#include "methods/embed_tuning.hpp"

namespace n2v {
namespace {

// w ← log(1 + w / knee), scaled to be 1 at the geometric mean.
void temper(std::vector<double>& weights) {
  // No ratio to the mean counts as more extreme than e to this power, so that none overflows a float.
  constexpr double widest_log_ratio = 40;
  double total = 0;
  for (double& weight : weights) total += weight = std::log(weight);
  const double mean = total / static_cast<double>(weights.size());
  const double unit = std::log1p(1 / tuning::weight_knee);
  for (double& weight : weights) {
    const double ratio = std::exp(std::clamp(weight - mean, -widest_log_ratio, widest_log_ratio));
    weight = std::log1p(ratio / tuning::weight_knee) / unit;
  }
}

}  // namespace

PreparedGraph::PreparedGraph(const Graph& given, bool one_way) : given_(given) {
  if (given.directed && !one_way) changed_ = two_way(given);
  if (!given.weighted()) return;
  if (!changed_) changed_ = given;
  temper(changed_->weights);
}

double PreparedGraph::bytes_needed(const Graph& given) {
  if (given.directed) return two_way_bytes(given);
  return given.weighted() ? 7.0 * given.node_count() + 12.0 * given.targets.size() : 0;
}

}  // namespace n2v
