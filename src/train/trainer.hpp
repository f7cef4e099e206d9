#pragma once

#include "runtime/execution.hpp"
#include "train/model.hpp"
#include "train/options.hpp"
#include "walk/corpus.hpp"

namespace n2v {

struct TrainingReport {
  std::uint32_t epochs = 0;
  std::uint64_t steps = 0;   // Nodes in all sequences, before subsampling.
  double loss = 0;           // The mean per prediction, near the end.
  bool walks_added = false;  // Then asking for this many epochs does not repeat the run.
};

// The memory that `train` needs besides the model and the corpus.
double training_bytes(Node nodes, double sequence_length, const TrainingOptions& options, unsigned threads);

// Trains the model on the corpus. The result is the same on any number of threads.
TrainingReport train(const Corpus& corpus, const TrainingOptions& options, Model& model,
                     Execution& execution);

}  // namespace n2v
