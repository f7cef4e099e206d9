// The signs of a misread edge list that show only once all of it is read.
#pragma once

#include "io/graph/builder.hpp"
#include "io/graph/edge_layout.hpp"

namespace n2v {

// Asks if the two columns may number two kinds of thing, such as users and items, each from 1.
void review_kinds(GraphBuilder& builder, const EdgeLayout& layout, const ReaderOptions& options);

// Looks at the first row, which may be a header after all, and at ids that may be mistakes.
void review_graph(NamedGraph& read, const EdgeLayout& layout, const ReaderOptions& options);

}  // namespace n2v
