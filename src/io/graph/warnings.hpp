#pragma once

#include "io/graph/builder.hpp"
#include "io/graph/edge_layout.hpp"

namespace n2v {

// Warns of the signs of a misreading that show only once the whole graph is known.
void add_warnings(NamedGraph& read, const EdgeLayout& layout, const ReaderOptions& options);

}  // namespace n2v
