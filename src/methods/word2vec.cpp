#include "methods/word2vec.hpp"

#include "runtime/memory.hpp"
#include "walk/sequence_corpus.hpp"

namespace n2v {

Embedded word2vec(Sequences sequences, Node node_count, const TrainingOptions& options,
                  Execution& execution) {
  const SequenceCorpus corpus(std::move(sequences), node_count, options.seed);
  require_training_memory(node_count, corpus.typical_length(), 0, options, execution);
  return train_afresh(corpus, options, execution);
}

Embedded train_afresh(const Corpus& corpus, const TrainingOptions& options, Execution& execution) {
  Model model(corpus.node_count(), options, execution);
  const TrainingReport report = train(corpus, options, model, execution);
  return {std::move(model).into_vectors(execution), report};
}

void require_training_memory(Node nodes, double sequence_length, double other_bytes,
                             const TrainingOptions& options, const Execution& execution) {
  const double bytes = Model::bytes_needed(nodes, options) + other_bytes +
                       training_bytes(nodes, sequence_length, options, execution.threads());
  require_memory(bytes, "Lower \"dimensions\", or use a graph with fewer nodes.");
}

}  // namespace n2v
