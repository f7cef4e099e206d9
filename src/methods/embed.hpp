#pragma once

#include "methods/embedded.hpp"
#include "walk/walk_corpus.hpp"

namespace n2v {

// Our own method, which docs/architecture.md explains: a spectral start, a short training on node2vec's
// walks, and a smoothing filter. Edges count in both directions, except that with `one_way` the walks and the
// filter follow a directed graph's.
Embedded embed(const Graph& graph, const WalkOptions& walks, const TrainingOptions& options, bool one_way,
               Execution& execution);

}  // namespace n2v
