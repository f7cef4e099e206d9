#pragma once

#include "methods/embedded.hpp"

namespace n2v {

// word2vec on the caller's own sequences.
Embedded word2vec(Sequences sequences, Node node_count, const TrainingOptions& options, Execution& execution);

// Trains a new model on any corpus. The caller has checked that it fits in memory.
Embedded train_afresh(const Corpus& corpus, const TrainingOptions& options, Execution& execution);

// Refuses a training that does not fit in memory beside `other_bytes`, such as its corpus's tables.
void require_training_memory(Node nodes, double sequence_length, double other_bytes,
                             const TrainingOptions& options, const Execution& execution);

}  // namespace n2v
