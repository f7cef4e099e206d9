#pragma once

#include <memory>
#include <vector>

#include "train/learner.hpp"
#include "train/merger.hpp"

namespace n2v {

// Trains a round at a time, which lets threads share the work without racing. In a round, several chunks
// compute their gradient steps from the same frozen model, and the steps are then added in a fixed order.
class Rounds {
 public:
  // The options, the objective, the model and the execution must outlive it.
  Rounds(const TrainingOptions& options, const Regime& regime, const Objective& objective,
         std::uint32_t chunks_per_round, Model& model, Execution& execution);

  // Trains on the batch's chunks from `first` on, and returns how many it took.
  std::uint32_t run(Batcher& batcher, std::uint32_t first);

  // The learning rate at this share of the whole training, as a multiple of the starting one.
  [[nodiscard]] double rate_schedule(double progress) const;

  // The mean loss per prediction over the last few dozen rounds.
  [[nodiscard]] double loss() const { return loss_.weight > 0 ? loss_.total / loss_.weight : 0; }

  // What the last round measured, and the next one will use.
  [[nodiscard]] const ModelMoments& moments() const { return moments_; }
  [[nodiscard]] float control_prediction() const { return control_variate_.prediction; }

 private:
  // One thread's working space.
  struct alignas(64) Worker {
    std::unique_ptr<Learner> learner;
    Chunk chunk;
    Merger merger;
    std::vector<const Lanes*> sample;
  };

  void update_statistics(std::span<const Updates> round);

  const TrainingOptions& options_;
  Regime regime_;
  const Objective& objective_;
  Model& model_;
  Execution& execution_;
  Random random_;
  unsigned gain_bits_;    // See Merger::Damping.
  std::uint32_t shares_;  // Of the model's rows, for merging.
  std::vector<Worker> workers_;
  std::vector<Updates> updates_;  // One for each chunk of a round.
  ModelMoments moments_;
  ControlVariate control_variate_;
  Loss loss_;
};

}  // namespace n2v
