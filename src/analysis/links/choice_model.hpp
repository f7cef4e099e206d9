#pragma once

#include <span>
#include <vector>

#include "linalg/vectors.hpp"
#include "runtime/stage.hpp"

// The conditional logit: of the rows x of a table, each is chosen with a chance ∝ exp(weights · x).
// Tables have a multiple of four columns.
namespace n2v {

struct Choice {
  Vectors table;
  std::vector<float> chosen;  // How often each row was chosen.
};

// Fills `chances` for the table's first `rows` rows, and returns log Σ exp(weights · x) over them.
float choice_chances(const Vectors& table, std::size_t rows, std::span<const float> weights,
                     std::vector<float>& chances);

// The likeliest weights under a normal prior around `prior`, by Newton's method.
std::vector<float> fit_choices(std::span<const Choice> choices, std::span<const float> prior,
                               const Stage& stage);

// The linear regression of one column on the others, within each table, with the rows weighted by their
// chances.
struct ColumnRegression {
  std::vector<float> coefficients;
  float deviation = 0;  // Of what the other columns leave unexplained.
  float slope = 0;      // Of the column against weights · x.
};

ColumnRegression regress_column(std::span<const Choice> choices, std::span<const float> weights,
                                std::size_t column, const Stage& stage);

}  // namespace n2v
