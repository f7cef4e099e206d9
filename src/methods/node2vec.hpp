#pragma once

#include "methods/embedded.hpp"
#include "walk/walk_corpus.hpp"

namespace n2v {

// node2vec (Grover and Leskovec, 2016). With p = q = 1 and hierarchical softmax, this is DeepWalk.
Embedded node2vec(const Graph& graph, const WalkOptions& walks, const TrainingOptions& options,
                  Execution& execution);

}  // namespace n2v
