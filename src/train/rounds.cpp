#include "train/rounds.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#include "runtime/streams.hpp"
#include "train/tuning.hpp"

namespace n2v {

Rounds::Rounds(const TrainingOptions& options, const Regime& regime, const Objective& objective,
               std::uint32_t chunks_per_round, Model& model, Execution& execution)
    : options_(options),
      regime_(regime),
      objective_(objective),
      model_(model),
      execution_(execution),
      random_(random_stream(options.seed, Stream::rounds)),
      gain_bits_(options.architecture == Architecture::skip_gram
                     ? std::bit_width(options.window / (tuning::widest_unscaled_window + 1))
                     : 0),
      shares_(std::min(execution.threads(), Updates::most_shares)),
      moments_{RowMoments(model.width()), RowMoments(model.width())},
      control_variate_{0, moments_.inputs.packed_mean(), moments_.targets.packed_mean()} {
  while (updates_.size() < chunks_per_round) {
    updates_.emplace_back(shares_, tuning::moment_sample_size / chunks_per_round);
  }
  const auto make_learner = options.architecture == Architecture::skip_gram ? make_skip_gram : make_cbow;
  for (unsigned thread = 0; thread < execution.threads(); ++thread) {
    workers_.push_back({make_learner(model, objective, options), {}, {}, {}});
  }
}

[[gnu::noinline]] std::uint32_t Rounds::run(Batcher& batcher, std::uint32_t first) {
  const auto round =
      std::span(updates_).first(std::min<std::size_t>(updates_.size(), batcher.chunk_count() - first));
  const double schedule = rate_schedule(batcher.progress(first));
  const auto rate = static_cast<float>(options_.learning_rate * schedule / (1 << gain_bits_));
  const auto damped_rate =
      static_cast<float>(std::min(options_.learning_rate, tuning::highest_damped_rate) * schedule);

  batcher.sort_chunks(first, round.size());
  execution_.for_each(round.size(), [&](std::uint32_t index, unsigned thread) {
    Worker& worker = workers_[thread];
    batcher.assemble(first + index, worker.chunk);
    const bool measures_loss = index == 0;
    worker.learner->learn(worker.chunk, rate, control_variate_, measures_loss, random_.fork(index),
                          round[index]);
  });
  execution_.for_each(shares_, [&](std::uint32_t share, unsigned thread) {
    workers_[thread].merger.merge(round, share, {damped_rate, gain_bits_, regime_, moments_}, model_);
  });
  random_.next();
  update_statistics(round);
  return round.size();
}

double Rounds::rate_schedule(double progress) const {
  const double factor = std::clamp(objective_.rate_factor(control_variate_.prediction),
                                   regime_.smallest_rate_factor, tuning::largest_rate_factor);
  return factor * (1 - tuning::rate_decay * progress);
}

void Rounds::update_statistics(std::span<const Updates> round) {
  execution_.for_each(2, [&](std::size_t side, unsigned thread) {
    const bool inputs = side == 0;
    auto& sample = workers_[thread].sample;
    sample.clear();
    for (const Updates& updates : round)
      std::ranges::copy(updates.sample(inputs), std::back_inserter(sample));
    (inputs ? moments_.inputs : moments_.targets).estimate(sample);
  });
  float mean_prediction = 0;
  for (const Updates& updates : round) mean_prediction += updates.prediction / round.size();
  control_variate_.prediction = objective_.control_prediction(mean_prediction);
  loss_ = {tuning::loss_retention * loss_.total + round[0].loss.total,
           tuning::loss_retention * loss_.weight + round[0].loss.weight};
}

}  // namespace n2v
