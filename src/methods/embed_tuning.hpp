// The tuned constants of `embed`. Each was picked among a few values by F1 and by the labels of nearest
// neighbours, over the graphs that docs/performance.md lists as used in its design. The budget of walks is
// chosen in bindings/ts/train/embed.ts.
#pragma once

#include <array>
#include <cstddef>

namespace n2v::tuning {

// Products with the adjacency matrix, between orthonormalisations. Sparse graphs need the most, since their
// leading eigenvalues lie close together.
constexpr std::array<unsigned, 3> spectral_products{2, 4, 4};

// Weights count in proportion up to this multiple of their geometric mean, and by their logarithm beyond.
// Lower values lose what weights say; higher ones let a few huge counts or amounts hide all other edges.
constexpr double weight_knee = 2;

// The lengths of a node's vector and of its context vector when training starts. Longer ones keep more of
// the start, and shorter ones let the walks reshape it sooner.
constexpr float start_length = 1.5F;
constexpr float start_context_length = 1;

// The start is added back to the trained vectors with the weight (mean degree / this)², up to a bound. Walks
// reach across a dense graph in a few steps, and blur what its edges say.
constexpr double degree_of_equal_weight = 25;
constexpr float heaviest_start = 4;

// The filter takes about as many steps as a node needs to reach this many others, at the mean degree. More
// steps help to classify, and blur a node's nearest neighbours.
constexpr double smoothing_reach = 6000;
constexpr unsigned least_smoothing_steps = 2;
constexpr unsigned most_smoothing_steps = 4;

// In a step, a node counts as its own neighbour with this weight, where a typical edge has 1. That keeps the
// two sides of a tree or of a bipartite graph from trading places at every step.
constexpr double self_weight = 1;

// Singular values are raised to this power at the end, as in ProNE.
constexpr double singular_value_exponent = 0.5;

// The vectors' mean is at most this many times as long as their spread about it. Sparse graphs stay below
// 0.8. A spread below the least is rounding, and is left alone.
constexpr double longest_mean = 1;
constexpr double least_spread = 1e-3;
constexpr std::size_t rows_for_mean = 10'000;

// About the length of node2vec's vectors, at which a classifier's usual penalty suits them.
constexpr float final_length = 2.5F;

}  // namespace n2v::tuning
