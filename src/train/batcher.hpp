#pragma once

#include <ankerl/unordered_dense.h>

#include <atomic>
#include <span>
#include <vector>

#include "runtime/random.hpp"
#include "runtime/simd.hpp"
#include "train/options.hpp"
#include "train/regime.hpp"
#include "train/tuning.hpp"
#include "walk/corpus.hpp"

namespace n2v {

// The positions that one thread trains on at a time: a few unrelated stretches of sequences.
struct Chunk {
  std::vector<Node> nodes;
  std::vector<std::int32_t> sequences;  // Equal where two positions are in one sequence.
  // 1 at a centre. 0 where a position is only there as a context, a negative or padding.
  std::vector<float> centres;
  std::uint32_t real = 0;             // Positions from sequences, which come first.
  std::uint32_t extra_negatives = 0;  // Positions added only to be negatives, which come next.

  [[nodiscard]] std::uint32_t size() const { return nodes.size(); }
  [[nodiscard]] std::uint32_t blocks() const { return size() / 4; }

  // Adds a position that is in no sequence.
  void add_alone(Node node) {
    sequences.push_back(-1 - static_cast<std::int32_t>(size()));
    nodes.push_back(node);
    centres.push_back(0);
  }

  void pad_to_blocks() {
    while (size() % 4 != 0) add_alone(nodes.front());
  }
};

// The chance that subsampling keeps an occurrence of each node, by word2vec's formula, except that
// it leaves every node some of its occurrences in all the epochs.
std::vector<float> keep_chances(std::span<const float> occurrences, double subsample, std::uint32_t epochs);

// Subsamples a corpus and deals it into chunks, a batch of sequences at a time, so that the corpus is never
// held whole. What it makes depends on the seed alone.
class Batcher {
 public:
  // `steps` is the number of nodes in an epoch's sequences.
  Batcher(const Corpus& corpus, const TrainingOptions& options, const Regime& regime, std::uint32_t epochs,
          std::span<const float> keep, double steps);

  static double bytes_needed(double sequence_length);

  // Makes the next batch, or returns false after the last.
  bool advance(Execution& execution);

  [[nodiscard]] std::uint32_t chunk_count() const { return plans_.size(); }

  // Puts a run of chunks in order of falling size, in which threads share them most evenly.
  void sort_chunks(std::uint32_t first, std::uint32_t count);

  // Several threads may call it at once.
  void assemble(std::uint32_t index, Chunk& chunk) const;

  // The share of all epochs that comes before this chunk of the batch.
  [[nodiscard]] double progress(std::uint32_t index) const;

  // Whether the node has had a context so far, and so has learnt something.
  [[nodiscard]] bool paired(Node node) const { return nodes_[node].first_paired != 0; }

  // The number of nodes so far, before subsampling.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

 private:
  struct NodeState {
    float keep = 1;
    std::atomic<std::uint32_t> first_paired =
        0;  // The batch, or 0. Threads that race to set it write the same.
  };

  // Consecutive centres. A sequence is cut only if it is long.
  struct Piece {
    std::uint32_t part;
    std::uint32_t begin;
    std::uint32_t end;
  };

  // One thread's share of a batch.
  struct Part {
    Sequences generated;
    std::vector<Node> nodes;
    std::vector<std::int32_t> sequences;
    std::vector<Piece> pieces;
    ankerl::unordered_dense::set<Node> rescued;  // See `subsample`.
  };

  struct Plan {
    std::uint32_t first_piece;
    std::uint32_t end_piece;
    std::uint32_t centres;
  };

  // Writes the nodes that survive to `out`, and returns their number.
  std::uint32_t subsample(std::span<const Node> sequence, Random& random, Part& part, Node* out);
  void fill(std::uint32_t index, std::uint64_t first, std::uint32_t count);

  const Corpus& corpus_;
  std::vector<NodeState> nodes_;
  std::uint32_t batch_ = 0;  // Counted from 1.
  std::uint32_t window_;
  bool forward_only_;
  std::uint32_t longest_piece_;
  Random shuffle_random_;
  Random subsample_random_;
  std::uint64_t total_;  // Sequences in all epochs.
  std::uint32_t part_size_;
  std::uint64_t begin_ = 0;
  std::uint64_t end_ = 0;
  std::uint64_t steps_ = 0;
  std::vector<Part> parts_;
  std::vector<Piece> pieces_;
  std::vector<Plan> plans_;
};

}  // namespace n2v
