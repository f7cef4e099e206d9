#include "methods/node2vec.hpp"

#include "methods/neighbor_means.hpp"
#include "methods/word2vec.hpp"

namespace n2v {

Embedded node2vec(const Graph& graph, const WalkOptions& walks, const TrainingOptions& options,
                  Execution& execution) {
  require_training_memory(graph.node_count(), walks.walk_length, Walker::bytes_needed(graph, walks), options,
                          execution);
  WalkCorpus corpus(graph, walks, options.seed, execution);
  if (!options.epochs) corpus.make_up_for_dead_ends(execution);
  Embedded trained = train_afresh(corpus, options, execution);
  fill_from_neighbors(graph, options.seed, trained.vectors);
  return trained;
}

}  // namespace n2v
