#pragma once

#include "methods/embedded.hpp"

namespace n2v {

enum class LineOrder { first, second, both };

// LINE (Tang et al., 2015). It sets the window, subsampling, the architecture and the objective itself.
Embedded line(const Graph& graph, LineOrder order, TrainingOptions options, Execution& execution);

}  // namespace n2v
