#include "methods/node2vec.hpp"

#include "methods/word2vec.hpp"

namespace n2v {

Embedded node2vec(const Graph& graph, const WalkOptions& walks, const TrainingOptions& options,
                  Execution& execution) {
  require_training_memory(graph.node_count(), walks.walk_length, Walker::bytes_needed(graph, walks.q),
                          options, execution);
  return train_afresh(WalkCorpus(graph, walks, options.seed, execution), options, execution);
}

}  // namespace n2v
