#pragma once

#include "graph/builder.hpp"
#include "graph/detect/edges.hpp"

namespace n2v {

// Warns of the signs of a misreading that show only once the whole graph is known.
void add_doubts(NamedGraph& read, const EdgeLayout& layout, const ReaderOptions& options);

}  // namespace n2v
