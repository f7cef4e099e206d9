#pragma once

#include <cstdint>
#include <optional>

#include "linalg/matrix.hpp"
#include "train/trainer.hpp"

namespace n2v {

// What every method gives.
struct Embedded {
  Matrix vectors;                          // A row is zero if, and only if, its node is untrained.
  std::optional<TrainingReport> training;  // If the method ran the trainer.
};

}  // namespace n2v
