#pragma once

#include <functional>

#include "methods/embedded.hpp"

namespace n2v {

enum class LineOrder { first, second, both };

// LINE (Tang et al., 2015). It sets the window, subsampling, the architecture and the objective itself.
Embedded line(const Graph& graph, LineOrder order, TrainingOptions options, Execution& execution);

// Trains the result's columns from `first_column` on, with options that suit one order of proximity.
using TrainPart = std::function<Embedded(std::size_t first_column, const TrainingOptions& options)>;

// Calls `train_part` for the order, or for each of the two, whose vectors it then joins.
Embedded train_line_parts(const Graph& graph, LineOrder order, const TrainingOptions& options,
                          const TrainPart& train_part);

// What joining needs, beyond a model of all the dimensions.
double line_extra_bytes(const Graph& graph, LineOrder order, const TrainingOptions& options);

}  // namespace n2v
