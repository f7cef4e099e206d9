#pragma once

#include <span>

#include "analysis/links/link_split.hpp"
#include "linalg/vectors.hpp"

namespace n2v {

// The node2vec paper's ways to make one vector of two: (a + b) / 2, a × b, |a − b| and (a − b)².
enum class EdgeOperator { average, hadamard, l1, l2 };

void combine(const Vectors& vectors, Pair pair, EdgeOperator edge_operator, std::span<float> out);

// The chance that a positive outscores a negative, with a tie as half.
double auc(std::span<const float> positives, std::vector<float> negatives);

// The examples that every AUC is measured on. The classifier is fitted on the others.
std::span<const Pair> test_part(std::span<const Pair> pairs);

// The AUC of a logistic regression on the operator's vectors.
double link_auc(const Vectors& vectors, const LinkExamples& examples, EdgeOperator edge_operator,
                const Stage& stage);

// AUCs of scores from the remaining graph alone, taken without directions and weights.
struct Baselines {
  double common_neighbors;
  double adamic_adar;              // Σ 1 / log(degree), over the common neighbours.
  double preferential_attachment;  // The product of the two degrees.
};

Baselines baseline_aucs(const LinkSplit& split, const Stage& stage);

}  // namespace n2v
