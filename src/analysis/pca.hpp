#pragma once

#include "analysis/stage.hpp"
#include "runtime/vectors.hpp"

namespace n2v {

// Each point's coordinates along the two directions of greatest variance. The points must be centred.
Vectors principal_components(const Vectors& points, const Stage& stage);

}  // namespace n2v
