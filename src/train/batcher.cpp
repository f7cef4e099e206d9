#include "train/batcher.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/streams.hpp"

namespace n2v {
namespace {

// Branches of Stream::batches.
constexpr std::uint64_t shuffle_stream = 1;
constexpr std::uint64_t subsample_stream = 2;

// A batch is made in parts, which threads share. It is large enough for some dozens of rounds.
constexpr double steps_per_part = 5120;
constexpr double most_parts = 64;
constexpr double most_steps_per_batch = 4e6;

// A piece ends at the first end of a sequence past this size, or else at the regime's longest.
constexpr std::uint32_t short_piece = 32;

// A batch has fewer parts when a single sequence is so long that a part would hold too much.
std::uint32_t parts_for(double sequence_length) {
  return static_cast<std::uint32_t>(std::clamp(most_steps_per_batch / sequence_length, 1.0, most_parts));
}

}  // namespace

[[gnu::noinline]] std::vector<float> keep_chances(std::span<const float> occurrences, double subsample,
                                                  std::uint32_t epochs) {
  const double threshold = subsample * std::accumulate(occurrences.begin(), occurrences.end(), 0.0);
  std::vector<float> keep(occurrences.size(), 1);
  if (subsample == 0) return keep;
  std::ranges::transform(occurrences, keep.begin(), [&](double count) {
    if (count <= threshold) return 1.0;
    const double floor = tuning::least_kept_occurrences / (count * epochs);
    return std::min(1.0, std::max(floor, std::sqrt(threshold / count) + threshold / count));
  });
  return keep;
}

Batcher::Batcher(const Corpus& corpus, const TrainingOptions& options, const Regime& regime,
                 std::uint32_t epochs, std::span<const float> keep, double steps)
    : corpus_(corpus),
      nodes_(keep.size()),
      window_(options.window),
      forward_only_(options.forward_only),
      longest_piece_(regime.longest_piece),
      shuffle_random_(random_stream(options.seed, Stream::batches).fork(shuffle_stream)),
      subsample_random_(random_stream(options.seed, Stream::batches).fork(subsample_stream)),
      total_(corpus.size() * epochs),
      part_size_(static_cast<std::uint32_t>(std::ceil(steps_per_part * corpus.size() / steps))),
      parts_(parts_for(steps / static_cast<double>(corpus.size()))) {
  for (Node node = 0; node < keep.size(); ++node) nodes_[node].keep = keep[node];
}

double Batcher::bytes_needed(double sequence_length) {
  // Three arrays of four bytes a step, which may have grown to twice their size.
  return 24 * parts_for(sequence_length) * (steps_per_part + sequence_length);
}

[[gnu::noinline]] bool Batcher::advance(Execution& execution) {
  begin_ = end_;
  if (begin_ == total_) return false;
  ++batch_;
  end_ = std::min(total_, begin_ + std::uint64_t{part_size_} * parts_.size());
  execution.for_each(parts_.size(), [&](std::uint32_t index, unsigned) {
    const std::uint64_t first = std::min(end_, begin_ + std::uint64_t{index} * part_size_);
    fill(index, first, std::min<std::uint64_t>(part_size_, end_ - first));
  });

  pieces_.clear();
  for (const Part& part : parts_) {
    steps_ += part.generated.nodes.size();
    pieces_.insert(pieces_.end(), part.pieces.begin(), part.pieces.end());
  }
  // This parts the pieces of a long sequence, which must not be each other's negatives.
  shuffle_random_.fork(begin_).shuffle(pieces_);
  plans_.clear();
  for (std::uint32_t index = 0; index < pieces_.size(); ++index) {
    if (plans_.empty() || plans_.back().centres >= tuning::chunk_centres) plans_.push_back({index, index, 0});
    plans_.back().end_piece = index + 1;
    plans_.back().centres += pieces_[index].end - pieces_[index].begin;
  }
  // A short last chunk would draw its negatives from too few sequences.
  if (plans_.size() > 1 && plans_.back().centres < tuning::chunk_centres) {
    const Plan last = plans_.back();
    plans_.pop_back();
    plans_.back().end_piece = last.end_piece;
    plans_.back().centres += last.centres;
  }
  return true;
}

std::uint32_t Batcher::subsample(std::span<const Node> sequence, Random& random, Part& part, Node* out) {
  std::uint32_t kept = 0;
  for (const Node node : sequence) {
    out[kept] = node;
    kept += random.uniform() < nodes_[node].keep;
  }
  // A lone survivor learns nothing, and a node's only partner may be one that is nearly always dropped. So a
  // node that earlier batches never paired keeps a partner. Once in a part is too seldom to bias the counts.
  if (kept == 1 && sequence.size() > 1) {
    const Node survivor = out[0];
    const std::uint32_t batch = nodes_[survivor].first_paired;
    if ((batch == 0 || batch == batch_) && part.rescued.insert(survivor).second) {
      std::copy_n(std::min(std::ranges::find(sequence, survivor), sequence.end() - 2), kept = 2, out);
    }
  }
  if (kept < 2) return kept;
  for (const Node node : std::span(out, kept - forward_only_)) {
    if (!paired(node)) nodes_[node].first_paired = batch_;
  }
  return kept;
}

void Batcher::fill(std::uint32_t index, std::uint64_t first, std::uint32_t count) {
  Part& part = parts_[index];
  part.generated.clear();
  part.pieces.clear();
  part.rescued.clear();
  corpus_.generate(first, count, part.generated);
  part.nodes.resize(part.generated.nodes.size());
  part.sequences.resize(part.generated.nodes.size());

  Random random = subsample_random_.fork(first);
  std::uint32_t size = 0;
  std::uint32_t cut = 0;
  for (std::uint32_t sequence = 0; sequence < count; ++sequence) {
    const std::uint32_t kept = subsample(part.generated[sequence], random, part, part.nodes.data() + size);
    std::fill_n(part.sequences.begin() + size, kept, static_cast<std::int32_t>(sequence));
    size += kept;
    while (size - cut >= std::min(short_piece, longest_piece_) || (size > cut && sequence + 1 == count)) {
      const std::uint32_t end = std::min(size, cut + longest_piece_);
      part.pieces.push_back({index, cut, end});
      cut = end;
    }
  }
  part.nodes.resize(size);
  part.sequences.resize(size);
}

void Batcher::sort_chunks(std::uint32_t first, std::uint32_t count) {
  std::ranges::sort(std::span(plans_).subspan(first, count), [](const Plan& a, const Plan& b) {
    return a.centres != b.centres ? a.centres > b.centres : a.first_piece < b.first_piece;
  });
}

void Batcher::assemble(std::uint32_t index, Chunk& chunk) const {
  chunk.nodes.clear();
  chunk.sequences.clear();
  chunk.centres.clear();
  for (std::uint32_t number = plans_[index].first_piece; number < plans_[index].end_piece; ++number) {
    const Piece& piece = pieces_[number];
    const Part& part = parts_[piece.part];
    // Where the piece cuts a sequence, its centres still need the contexts beyond the cut.
    std::uint32_t begin = piece.begin;
    std::uint32_t end = piece.end;
    const auto joined = [&](std::uint32_t at) {
      return at > 0 && at < part.nodes.size() && part.sequences[at - 1] == part.sequences[at];
    };
    while (piece.begin - begin < window_ && joined(begin)) --begin;
    while (end - piece.end < window_ && joined(end)) ++end;

    const std::uint32_t start = chunk.size();
    chunk.nodes.insert(chunk.nodes.end(), part.nodes.begin() + begin, part.nodes.begin() + end);
    chunk.sequences.resize(chunk.size());
    chunk.centres.resize(chunk.size());
    const std::int32_t shift = (start == 0 ? 0 : chunk.sequences[start - 1] + 1) - part.sequences[begin];
    std::transform(part.sequences.begin() + begin, part.sequences.begin() + end,
                   chunk.sequences.begin() + start, [&](std::int32_t sequence) { return sequence + shift; });
    std::fill_n(chunk.centres.begin() + start + (piece.begin - begin), piece.end - piece.begin, 1.0F);
  }
}

double Batcher::progress(std::uint32_t index) const {
  const double within = static_cast<double>(end_ - begin_) * index / chunk_count();
  return (static_cast<double>(begin_) + within) / static_cast<double>(total_);
}

}  // namespace n2v
