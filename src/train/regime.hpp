#pragma once

#include <cstdint>
#include <span>

#include "walk/corpus.hpp"

namespace n2v {

// The settings that depend on how often a sequence repeats its nodes.
//
// word2vec updates pair by pair, so a repeated pair soon saturates, and each repeat draws fresh negatives.
// Here a piece of a sequence is computed from one frozen model and shares its negatives. When a walk bounces
// on a heavy edge or circles a small component, its few nodes get one huge step against a handful of
// negatives, and that noise drowns what the walk's rare crossings teach.
struct Regime {
  // A sequence is trained in pieces of at most this many centres. Short pieces fall into different rounds,
  // but each needs its own copy of the contexts around it.
  std::uint32_t longest_piece;
  // Blocks of four negatives that a block of skip-gram centres meets, at windows past 2. Eight negatives are
  // 12% faster than twelve, but cost 0.005 of F1 at window 5.
  std::uint32_t negative_blocks;
  // The floor of Objective::rate_factor, which is lower where shared negatives are noisier.
  double smallest_rate_factor;
  // A round moves a row by less than this.
  float longest_step;
  // Steps along the mean of the partner rows are multiplied by these. That mean is learnt quickly, so they
  // are mostly noise, and leaving it to the context vectors keeps it out of cosine similarities.
  float input_step_along_mean;
  float target_step_along_mean;
};

// Both were chosen by trial beside gensim: `npm run bench -- training weights`. The second takes about twice
// as long.
constexpr Regime usual_regime{112, 3, 0.5, 1, 0.1F, 0.7F};
constexpr Regime bursty_regime{16, 8, 1.5, 0.3F, 0.5F, 1};

// Decides from the corpus's first sequences. `keep` is each node's chance of surviving subsampling.
const Regime& choose_regime(const Corpus& corpus, std::span<const float> keep);

}  // namespace n2v
