// The trainer's tuned constants. docs/architecture.md has the equations in which they appear, and
// regime.hpp has the few that depend on the corpus.
//
// "By trial" means that the value was picked among a few by F1 and time beside gensim, which
// `npm run bench -- training` repeats. None of them is a sharp optimum.
#pragma once

#include <cstdint>

namespace n2v::tuning {

// ---- How much to train

// Without `epochs`, a corpus is repeated until it has given this many steps. Fewer leave the vectors of a
// graph of a few dozen nodes unsettled; more delay its result. By trial on two joined cliques.
constexpr double least_steps = 400'000;
constexpr double most_automatic_epochs = 1000;

// The length of a vector at the start. word2vec's, 0.05 at 128 dimensions, spends many rounds growing; a
// longer one leaves its noise in the vectors of rare nodes. By trial.
constexpr double initial_length = 0.2;

// Subsampling leaves each node this many occurrences, on average, or all that it has. The chance that it
// leaves none is then 2 in a billion.
constexpr double least_kept_occurrences = 20;

// ---- Chunks and rounds

// The least number of centres in a chunk. Larger chunks offer more varied negatives; smaller ones stay in
// the cache, as these do at 128 dimensions.
constexpr std::uint32_t chunk_centres = 256;

// More chunks in a round keep more threads busy, but are computed from a staler model.
constexpr std::uint32_t least_chunks_per_round = 2;
constexpr std::uint32_t most_chunks_per_round = 32;
// A row that occurs often in one round is damped, so a round holds a typical node at most this often.
constexpr double most_visits_per_round = 2;
// A short training takes smaller rounds, so as to have this many. By trial on small graphs.
constexpr double least_rounds = 400;
// After a spectral start, fewer rounds give the same F1, and larger ones keep eight threads busy.
constexpr double least_warm_rounds = 100;

// ---- The learning rate

// The rate falls linearly by this share of its start, which leaves gensim's floor: 0.0001 from 0.025.
constexpr double rate_decay = 0.996;

// The rate is also multiplied by a factor, which falls from this as the model learns to reject negatives.
// Large steps find the structure sooner, and small ones keep out the noise of shared negatives. By trial.
constexpr double largest_rate_factor = 1.5;

// A skip-gram coefficient grows with the window, and past this one it could leave the kernel's range. Steps
// are then computed at a fraction of their size, and scaled up as they are added to the model.
constexpr std::uint32_t widest_unscaled_window = 12;

// Damping makes up for adding a round's changes at once. It must not hide a rate that is far too high, so
// it reckons with no higher one than this, which is four times the default.
constexpr double highest_damped_rate = 0.1;

// ---- Damping

// A row that grows past this length is scaled back to it. A step is shorter than 1, so no value can then
// leave the fixed-point range of ±8, and no score its range of ±128. Vectors of real graphs stay below it.
constexpr float longest_row = 7;

// The largest variance along any direction, as a share of the Frobenius norm of the covariance, which
// bounds it. At 1 no row could overshoot, but all would learn more slowly. By trial on small graphs, whose
// few directions come closest to the bound.
constexpr float variance_per_spread = 0.7F;

// Tied rows are each other's partners, so a row's own step changes what pulls on it, however short the rows
// are. That curvature is at most the row's error, and counts as this least variance. Without it, the few rows
// of a tiny graph swing further in every round.
constexpr float least_tied_variance = 0.5F;

// Rows sampled from each side in a round, for their mean and spread. More cost time between rounds, when
// most threads wait; fewer make the control variate noisy. By trial.
constexpr double moment_sample_size = 192;

// The share of the last spread below which the next estimate may not fall, so that one unlucky sample
// does not lift the damping.
constexpr float spread_retention = 0.9F;

// ---- Negatives

// Blocks of four negatives that a block of centres meets in CBOW and in narrow windows, where they stand
// in for few of word2vec's. Regime has the number for wider ones.
constexpr std::uint32_t few_negative_blocks = 2;
constexpr std::uint32_t widest_window_with_few_negatives = 2;

// The largest importance weight of a negative. A node that should weigh more is drawn more often instead,
// which costs time where a large weight would add variance.
constexpr double heaviest_negative = 4;

// ---- The loss

// The reported loss is a moving average that keeps this share in each round: it spans about 30 of them.
constexpr double loss_retention = 0.97;

// Training has diverged if the loss passes this. An untrained model has log 2, which a sound rate may
// exceed for a few rounds on a tiny corpus.
constexpr double diverged_loss = 3;
// A rate past `highest_damped_rate` must also end below this.
constexpr double diverged_final_loss = 0.8;

}  // namespace n2v::tuning
