#include "train/regime.hpp"

#include <algorithm>

namespace n2v {
namespace {

// Enough to estimate the repeats within a tenth.
constexpr std::size_t sampled_steps = 20'000;
constexpr std::uint32_t sequences_at_once = 32;

// A corpus is bursty if a node in a piece has more than this many other occurrences there, on average.
// Graphs with 1.7 train as well as in gensim without the extra work, and a grid, with 2.2, does not.
constexpr double most_usual_repeats = 2;
// No piece counts for more, so that a few walks caught in tiny components do not decide for the rest.
constexpr double most_counted_repeats = 8;

}  // namespace

[[gnu::noinline]] const Regime& choose_regime(const Corpus& corpus, std::span<const float> keep) {
  double kept = 0;
  double repeats = 0;
  Sequences sample;
  std::size_t steps = 0;
  for (std::uint64_t first = 0; first < corpus.size() && steps < sampled_steps; first += sequences_at_once) {
    sample.clear();
    corpus.generate(first, std::min<std::uint64_t>(sequences_at_once, corpus.size() - first), sample);
    for (std::uint32_t index = 0; index < sample.size(); ++index) {
      const auto piece =
          std::span(sample.nodes)
              .subspan(sample.offsets[index],
                       std::min<std::size_t>(sample[index].size(), usual_regime.longest_piece));
      steps += piece.size();
      std::ranges::sort(piece);
      double piece_kept = 0;
      double piece_repeats = 0;
      for (std::size_t at = 0, earlier = 0; at < piece.size(); ++at) {
        earlier = at > 0 && piece[at] == piece[at - 1] ? earlier + 1 : 0;
        const double chance = keep[piece[at]];
        piece_kept += chance;
        piece_repeats += 2 * earlier * chance * chance;
      }
      kept += piece_kept;
      repeats += std::min(piece_repeats, most_counted_repeats * piece_kept);
    }
  }
  return repeats > most_usual_repeats * kept ? bursty_regime : usual_regime;
}

}  // namespace n2v
