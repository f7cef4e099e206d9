#pragma once

#include <vector>

#include "analysis/classify/logistic.hpp"
#include "runtime/random.hpp"

namespace n2v {

// Labelled rows to fit on, and others to score.
struct Split {
  std::vector<Row> train;
  std::vector<Row> test;
};

// At least two rows must be labelled, and each side gets at least one.
Split random_split(const LabelSets& labels, double train_share, Random random);

// Macro-F1 is the mean over the labels of the split's rows. One that is never predicted rightly counts as 0.
struct F1 {
  double micro = 0;
  double macro = 0;
};

struct SplitScore {
  F1 model;
  F1 baseline;  // Of guessing the training rows' commonest labels.
};

// The node2vec paper's protocol: each test row is given as many of its likeliest labels as it really has.
SplitScore score_split(const Vectors& vectors, const LabelSets& labels, const Split& split,
                       const Stage& stage);

// Parallel lists, by row and then by falling probability.
struct Predictions {
  std::vector<Row> rows;
  std::vector<Label> labels;
  std::vector<float> probabilities;
};

// Fits on all labelled rows, and gives every other row but the zero vectors its likeliest label. If any row
// has several labels, it also gives those that are more likely than not.
Predictions predict_labels(const Vectors& vectors, const LabelSets& labels, const Stage& stage);

}  // namespace n2v
