#include "train/trainer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <numeric>

#include "train/learner.hpp"
#include "train/merger.hpp"

namespace n2v {
namespace {

constexpr std::uint32_t most_chunks_per_round = 32;
// The rows that a round samples from each side of the model.
constexpr double typical_sample_size = 192;

std::uint32_t enough_epochs(double steps) {
  return static_cast<std::uint32_t>(std::clamp(std::ceil(400'000 / steps), 1.0, 1000.0));
}

// More chunks keep more threads busy. But a round should hold a typical node only once or twice, since
// a row that occurs often in it is damped, and the whole training needs some hundreds of rounds.
std::uint32_t chunks_per_round(Node nodes, double centres) {
  const double chunks = std::min(2.0 * nodes, centres / 400) / Feed::chunk_centres;
  return std::bit_floor(static_cast<std::uint32_t>(std::clamp<double>(chunks, 2, most_chunks_per_round)));
}

class Rounds {
 public:
  Rounds(const TrainingOptions& options, const Predictor& predictor, std::uint32_t chunks, Model& model,
         Execution& execution)
      : options_(options),
        model_(model),
        execution_(execution),
        random_(Random(options.seed).fork(5)),
        shares_(std::min(execution.threads(), Updates::most_shares)),
        typical_{TypicalRow(model.width()), TypicalRow(model.width())},
        baseline_{0, typical_.inputs.packed_mean(), typical_.targets.packed_mean()} {
    while (updates_.size() < chunks) updates_.emplace_back(shares_, typical_sample_size / chunks);
    const auto make_learner = options.architecture == Architecture::skip_gram ? make_skip_gram : make_cbow;
    for (unsigned thread = 0; thread < execution.threads(); ++thread) {
      workers_.push_back({make_learner(model, predictor, options), {}, {}, {}});
    }
  }

  // Trains on the next chunks of the feed's batch, and returns how many it took.
  [[gnu::noinline]] std::uint32_t run(Feed& feed, std::uint32_t first) {
    const auto round =
        std::span(updates_).first(std::min<std::size_t>(updates_.size(), feed.chunk_count() - first));
    const double decay = pace() * (1 - 0.996 * feed.progress(first));
    const auto rate = static_cast<float>(options_.learning_rate * decay);
    // Damping answers for the size of rounds only. It does not hide a rate that is far too high.
    const auto damped_rate = static_cast<float>(std::min(options_.learning_rate, 0.1) * decay);
    feed.sort_chunks(first, round.size());
    execution_.for_each(round.size(), [&](std::uint32_t index, unsigned thread) {
      Worker& worker = workers_[thread];
      feed.assemble(first + index, worker.chunk);
      worker.learner->learn(worker.chunk, rate, baseline_, index == 0, random_.fork(index), round[index]);
    });
    execution_.for_each(shares_, [&](std::uint32_t share, unsigned thread) {
      workers_[thread].merger.merge(round, share, damped_rate, typical_, model_);
    });
    random_.next();
    take_stock(round);
    return round.size();
  }

  // The mean loss per prediction over the last few dozen rounds.
  [[nodiscard]] double loss() const { return recent_.weight > 0 ? recent_.total / recent_.weight : 0; }

 private:
  struct alignas(64) Worker {
    std::unique_ptr<Learner> learner;
    Chunk chunk;
    Merger merger;
    std::vector<const Lanes*> sample;
  };

  // While the model can barely tell negatives from contexts, a negative's σ is near 1 / (negative + 1),
  // and larger steps find the structure sooner. As σ falls, the gradient comes from ever fewer
  // negatives, so that sharing them makes it noisier, and smaller steps keep that noise out.
  [[nodiscard]] double pace() const {
    const bool steady = baseline_.prediction == 0 || options_.tied;
    const double wanted = steady ? 1 : 1.5 * baseline_.prediction * (options_.negative + 1);
    // A very wide window would carry the kernel's coefficients out of their range.
    return std::min(std::max(wanted, 0.5), std::min(1.5, 20.0 / (options_.window + 1)));
  }

  void take_stock(std::span<const Updates> round) {
    execution_.for_each(2, [&](std::size_t side, unsigned thread) {
      auto& sample = workers_[thread].sample;
      sample.clear();
      for (const Updates& updates : round) {
        std::ranges::copy(updates.sample(side == 0), std::back_inserter(sample));
      }
      (side == 0 ? typical_.inputs : typical_.targets).estimate(sample);
    });
    if (options_.objective == Objective::negative_sampling) {
      baseline_.prediction = 0;
      for (const Updates& updates : round) baseline_.prediction += updates.prediction / round.size();
      // Past the first rounds, only tied vectors predict more than this: they cannot push all scores down.
      if (!options_.tied) baseline_.prediction = std::min(baseline_.prediction, 1.0F / options_.negative);
    }
    recent_ = {0.97 * recent_.total + round[0].loss.total, 0.97 * recent_.weight + round[0].loss.weight};
  }

  const TrainingOptions& options_;
  Model& model_;
  Execution& execution_;
  Random random_;
  std::uint32_t shares_;
  std::vector<Worker> workers_;
  std::vector<Updates> updates_;
  TypicalRows typical_;
  Baseline baseline_;
  Loss recent_;
};

// An untrained model's loss is log 2, which a rate near the default may exceed for a few rounds on a tiny
// corpus.
void check_loss(double loss, double limit) {
  if (loss <= limit) return;
  throw Error(ErrorCode::diverged, "Training diverged. Lower \"learningRate\", whose default is 0.025.");
}

}  // namespace

double training_bytes(Node nodes, double sequence_length, const TrainingOptions& options, unsigned threads) {
  const bool tree = options.objective == Objective::hierarchical_softmax;
  const double positions = 2 * Feed::chunk_centres + 8 * options.window;
  const double rows = positions * (tree ? 16 : 2) * row_width(options.dimensions) * sizeof(Lanes);
  const double tiles =
      positions * (options.window / 2.0 + options.negative / 4.0 + 4) * (tree ? 4 : 0.25) * 256;
  return 48.0 * nodes + Feed::bytes_needed(sequence_length) + most_chunks_per_round * 1.25 * rows +
         threads * (3 * rows + tiles + (2 << 20));
}

TrainingReport train(const Corpus& corpus, TrainingOptions options, Model& model, Execution& execution) {
  const std::vector<float> occurrences = corpus.occurrences(execution);
  std::vector<float> keep = keep_chances(occurrences, options.subsample);
  const double steps = std::accumulate(occurrences.begin(), occurrences.end(), 0.0);
  if (options.epochs == 0) options.epochs = enough_epochs(steps);
  const double centres =
      options.epochs * std::inner_product(keep.begin(), keep.end(), occurrences.begin(), 0.0);
  const auto predictor = options.objective == Objective::negative_sampling
                             ? make_negative_sampling(occurrences, keep, options)
                             : make_hierarchical_softmax(occurrences);

  Rounds rounds(options, *predictor, chunks_per_round(corpus.node_count(), centres), model, execution);
  Feed feed(corpus, options, std::move(keep), steps);
  while (feed.advance(execution)) {
    for (std::uint32_t chunk = 0; chunk < feed.chunk_count();) {
      chunk += rounds.run(feed, chunk);
      // A typical coefficient is about the rate times the loss, and the kernel clips those past 1.
      check_loss(rounds.loss(), std::min(3.0, 2 / options.learning_rate));
      execution.report("training", std::min(feed.progress(chunk), 0.999), rounds.loss());
    }
  }
  check_loss(rounds.loss(), options.learning_rate > 0.1 ? 0.8 : 3);
  execution.report("training", 1, rounds.loss());
  return {options.epochs, feed.steps(), rounds.loss()};
}

}  // namespace n2v
