// The signs of a misread edge list that show only once all of it is read.
#pragma once

#include "io/graph/builder.hpp"
#include "io/plan/edges.hpp"

namespace n2v {

// In review_triples.cpp. Asks if two ends and a weight may be a head, a relation and a tail, in any order.
void review_triples(GraphBuilder& builder, const EdgeLayout& layout, const ReaderOptions& options);

// In review_kinds.cpp. Asks if the two ends may number two kinds of thing, such as users and items.
void review_kinds(GraphBuilder& builder, const EdgeLayout& layout, const ReaderOptions& options);

// Looks at the first row, which may be a header after all, and at ids that may be mistakes.
void review_graph(NamedGraph& read, const EdgeLayout& layout, const ReaderOptions& options);

}  // namespace n2v
