#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graph/graph.hpp"

namespace n2v {

// The kinds of node that a walk visits in turn. The last is the same as the first, where the path repeats.
using Metapath = std::vector<Kind>;

struct WalkOptions {
  double p{};
  double q{};
  std::uint32_t walk_length{};
  std::uint32_t num_walks{};
  bool extended{};                        // node2vec+'s bias in place of node2vec's.
  std::vector<Metapath> metapaths{};      // If there are any, p and q must be 1.
  std::vector<std::string> kind_names{};  // For messages about the metapaths.
};

}  // namespace n2v
