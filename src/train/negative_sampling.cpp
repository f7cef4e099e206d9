// word2vec draws each negative from noise(v) ∝ count(v)^exponent. Here the negatives of a block of
// centres are blocks of other sequences in the same chunk, whose rows are at hand already. A position
// holds v with chance seen(v), so weighting it by noise(v) / seen(v) keeps the expected gradient.
// A node whose weight would be too large is also added to chunks, as an extra negative.
#include <algorithm>
#include <cmath>

#include "train/objective.hpp"
#include "walk/alias.hpp"

namespace n2v {
namespace {

using namespace simd;

using tuning::heaviest_negative;

// A centre meets at least `negative` negatives, in blocks of four, and more in very wide windows.
std::uint32_t blocks_of_negatives(const TrainingOptions& options, const Regime& regime) {
  const bool wide = options.architecture == Architecture::skip_gram &&
                    options.window > tuning::widest_window_with_few_negatives;
  return std::max(
      wide ? std::max(regime.negative_blocks, (options.window + 1) / 8) : tuning::few_negative_blocks,
      (options.negative + 3) / 4);
}

class NegativeSampling final : public Objective {
 public:
  NegativeSampling(std::span<const float> occurrences, std::span<const float> keep,
                   const TrainingOptions& options, const Regime& regime)
      : negative_(options.negative),
        tied_(options.tied),
        blocks_(blocks_of_negatives(options, regime)),
        weights_(occurrences.size(), 1) {
    std::vector<double> noise(occurrences.size());
    double total_noise = 0;
    double total_seen = 0;
    for (Node node = 0; node < noise.size(); ++node) {
      if (occurrences[node] == 0) continue;
      total_noise += noise[node] = std::pow(occurrences[node], options.negative_exponent);
      total_seen += occurrences[node] * keep[node];
    }
    for (Node node = 0; node < noise.size(); ++node) {
      if (occurrences[node] == 0) continue;
      const double wanted = noise[node] / total_noise;
      const double seen = occurrences[node] * keep[node] / total_seen;
      weights_[node] = static_cast<float>(std::min(heaviest_negative, wanted / seen));
      noise[node] = std::max(0.0, wanted - heaviest_negative * seen);
      extra_rate_ += noise[node] / heaviest_negative;
    }
    if (extra_rate_ == 0) return;
    extra_negatives_.resize(noise.size());
    build_alias(noise, extra_negatives_);
  }

  void add_positions(Chunk& chunk, Random& random) const override {
    const std::uint32_t real = chunk.size();
    for (auto left = static_cast<int>(real * extra_rate_ + random.uniform()); left > 0; --left) {
      chunk.add_alone(draw_alias(extra_negatives_, random.next()));
    }
    chunk.extra_negatives = chunk.size() - real;
    chunk.real = real;
    chunk.pad_to_blocks();
  }

  void make_examples(const Chunk& chunk, const Model& model, Random& random,
                     Examples& examples) const override {
    const std::uint32_t blocks = chunk.blocks();
    examples.targets.resize(chunk.size());
    std::vector<f32x4> per_target(blocks);
    const float share = -static_cast<float>(negative_) / (4 * blocks_) * chunk.size() / chunk.real;
    for (std::uint32_t at = 0; at < chunk.size(); ++at)
      examples.targets[at] = model.target_row(chunk.nodes[at]);
    auto* const weights = reinterpret_cast<float*>(per_target.data());
    for (std::uint32_t at = 0; at < chunk.real; ++at) weights[at] = share * weights_[chunk.nodes[at]];
    std::fill_n(weights + chunk.real, chunk.extra_negatives, share * heaviest_negative);

    std::vector<f32x4> per_input(blocks);
    for (const auto& [rows, input, target] : examples.tiles) {
      per_input[input] += row_sums(rows);
    }
    // Each pass pairs the blocks at one distance, round the chunk. It lies in the middle half, which
    // keeps a sequence away from itself. Centres are spaced out over the extra negatives too, so that all
    // blocks serve as negatives equally often.
    const std::uint32_t centre_blocks = (chunk.real + 3) / 4;
    const double spacing = static_cast<double>(blocks) / centre_blocks;
    for (std::uint32_t pass = 0; pass < blocks_; ++pass) {
      const double distance = blocks * (0.25 + (pass + random.uniform()) / (2 * blocks_));
      for (std::uint32_t input = 0; input < centre_blocks; ++input) {
        const std::uint32_t target = static_cast<std::uint32_t>(input * spacing + distance) % blocks;
        const f32x4 positives = per_input[input];
        const f32x4 noise = per_target[target];
        if (!any(positives > 0)) continue;
        const Square rows{noise * positives[0], noise * positives[1], noise * positives[2],
                          noise * positives[3]};
        examples.tiles.emplace_back(rows, input, target);
      }
    }
  }

  // Past the first rounds, only tied vectors predict more than 1 / negative: they cannot push all scores
  // down.
  [[nodiscard]] float control_prediction(float mean) const override {
    return tied_ ? mean : std::min(mean, 1.0F / negative_);
  }

  // While the model can barely tell negatives from contexts, a negative's σ is near 1 / (negative + 1), and
  // the factor is at its largest. As σ falls, the gradient comes from ever fewer negatives, so that sharing
  // them makes it noisier, and the factor falls in proportion.
  [[nodiscard]] double rate_factor(float prediction) const override {
    return prediction == 0 || tied_ ? 1 : tuning::largest_rate_factor * prediction * (negative_ + 1);
  }

 private:
  std::uint32_t negative_;
  bool tied_;
  std::uint32_t blocks_;  // Of negatives, for each block of centres.
  std::vector<float> weights_;
  double extra_rate_ = 0;  // Per position.
  std::vector<AliasCell> extra_negatives_;
};

}  // namespace

[[gnu::noinline]] std::unique_ptr<Objective> make_negative_sampling(std::span<const float> occurrences,
                                                                    std::span<const float> keep,
                                                                    const TrainingOptions& options,
                                                                    const Regime& regime) {
  return std::make_unique<NegativeSampling>(occurrences, keep, options, regime);
}

}  // namespace n2v
