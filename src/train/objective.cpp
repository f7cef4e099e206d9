#include "train/objective.hpp"

namespace n2v {

std::unique_ptr<Objective> make_objective(std::span<const float> occurrences, std::span<const float> keep,
                                          const TrainingOptions& options, const Regime& regime) {
  return options.objective == ObjectiveKind::negative_sampling
             ? make_negative_sampling(occurrences, keep, options, regime)
             : make_hierarchical_softmax(occurrences);
}

ObjectiveCost objective_cost(const TrainingOptions& options) {
  constexpr ObjectiveCost one_target{.rows = 2, .tiles_per_block_pair = 0.25};
  constexpr ObjectiveCost path_of_forks{.rows = 16, .tiles_per_block_pair = 4};
  return options.objective == ObjectiveKind::negative_sampling ? one_target : path_of_forks;
}

}  // namespace n2v
