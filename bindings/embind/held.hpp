#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/search/similar.hpp"
#include "session.hpp"

namespace n2v::glue {

// What the analyses derive from the held vectors, and keep for as long as those are held.
struct HeldVectors : State {
  std::vector<float> inverse_lengths;  // Measuring the vectors costs as much as a query.
  std::optional<SearchCache> search_cache;
};

inline HeldVectors& held_vectors(Session& session) {
  if (!session.vectors_state) {
    auto held = std::make_unique<HeldVectors>();
    held->inverse_lengths = inverse_lengths(session.vectors);
    session.vectors_state = std::move(held);
  }
  return static_cast<HeldVectors&>(*session.vectors_state);
}

}  // namespace n2v::glue
