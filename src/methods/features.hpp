// Joins what nodes' attributes say to what their links say.
#pragma once

#include <optional>

#include "methods/extend.hpp"

namespace n2v {

struct Features {
  Vectors vectors;              // From FeatureTable::reduced.
  std::optional<float> weight;  // Their share of the result. If empty, it follows their bearing on the links.
};

// For each node that has features, the direction that nodes with such features have among the known vectors.
// Other rows are zero.
Vectors predict_from_features(const Features& features, const KnownVectors& known, Execution& execution);

// Mixes the features into the vectors that `embed` made of the links, and sets their weight.
Vectors add_features(const Graph& graph, const Vectors& links, Features& features, Execution& execution);

}  // namespace n2v
