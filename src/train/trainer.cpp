#include "train/trainer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "train/rounds.hpp"
#include "train/tuning.hpp"

namespace n2v {
namespace {

std::uint32_t enough_epochs(double steps) {
  return static_cast<std::uint32_t>(
      std::clamp(std::ceil(tuning::least_steps / steps), 1.0, tuning::most_automatic_epochs));
}

// A power of two, which threads share evenly. It never depends on their number.
std::uint32_t chunks_per_round(Node nodes, double centres, bool warm_start) {
  const double least_rounds = warm_start ? tuning::least_warm_rounds : tuning::least_rounds;
  const double round_centres = std::min(tuning::most_visits_per_round * nodes, centres / least_rounds);
  return std::bit_floor(static_cast<std::uint32_t>(std::clamp<double>(
      round_centres / tuning::chunk_centres, tuning::least_chunks_per_round, tuning::most_chunks_per_round)));
}

void require_loss_below(double loss, double limit) {
  if (loss <= limit) return;
  throw Error(ErrorCode::diverged, "Training diverged. Lower \"learningRate\", or leave it out.");
}

}  // namespace

double training_bytes(Node nodes, double sequence_length, const TrainingOptions& options, unsigned threads) {
  constexpr double table_bytes_per_node = 56;  // Counts, subsampling chances, and the objective's tables.
  constexpr double bytes_per_tile = 256;       // With its scores, and its coefficients in both directions.
  constexpr double stack_bytes = 2 << 20;
  const ObjectiveCost cost = objective_cost(options);
  const double positions = 2 * tuning::chunk_centres + 8 * options.window;
  const double row_bytes = positions * cost.rows * row_width(options.dimensions) * sizeof(Lanes);
  const double block_pairs = options.window / 2.0 + options.negative / 4.0 + 4;
  const double tile_bytes = positions * block_pairs * cost.tiles_per_block_pair * bytes_per_tile;
  // Each chunk of a round keeps its changes, with room to spare, and each thread three panels.
  return table_bytes_per_node * nodes + Batcher::bytes_needed(sequence_length) +
         tuning::most_chunks_per_round * 1.25 * row_bytes +
         threads * (3 * row_bytes + tile_bytes + stack_bytes);
}

TrainingReport train(const Corpus& corpus, const TrainingOptions& options, Model& model,
                     Execution& execution) {
  const std::vector<float> occurrences = corpus.occurrences(execution);
  const double steps = std::accumulate(occurrences.begin(), occurrences.end(), 0.0);
  const std::uint32_t epochs = options.epochs.value_or(enough_epochs(steps));
  const std::vector<float> keep = keep_chances(occurrences, options.subsample, epochs);
  const Regime& regime = choose_regime(corpus, keep);
  const double centres = epochs * std::inner_product(keep.begin(), keep.end(), occurrences.begin(), 0.0);
  const auto objective = make_objective(occurrences, keep, options, regime);

  Rounds rounds(options, regime, *objective,
                chunks_per_round(corpus.node_count(), centres, options.warm_start), model, execution);
  Batcher batcher(corpus, options, regime, epochs, keep, steps);
  // A typical coefficient is about half the rate times the loss, and the kernel clips those past 1.
  const double highest_loss = std::min(tuning::diverged_loss, 2 / options.learning_rate);
  constexpr double almost_done = 0.999;
  while (batcher.advance(execution)) {
    for (std::uint32_t chunk = 0; chunk < batcher.chunk_count();) {
      chunk += rounds.run(batcher, chunk);
      require_loss_below(rounds.loss(), highest_loss);
      execution.report("training", std::min(batcher.progress(chunk), almost_done), rounds.loss());
    }
  }
  if (options.learning_rate > tuning::highest_damped_rate) {
    require_loss_below(rounds.loss(), tuning::diverged_final_loss);
  }
  for (Node node = 0; node < corpus.node_count(); ++node) {
    if (batcher.paired(node)) model.mark_trained(node);
  }
  execution.report("training", 1, rounds.loss());
  return {epochs, batcher.steps(), rounds.loss(), corpus.enlarged()};
}

}  // namespace n2v
