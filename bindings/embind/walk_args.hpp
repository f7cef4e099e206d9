#pragma once

#include "session.hpp"
#include "walk/options.hpp"
#include "walk/steered_graph.hpp"

namespace n2v::glue {

// A job's `WalkArgs`, with the held graph as they steer it.
class WalkArgs {
 public:
  explicit WalkArgs(const Call& call);

  [[nodiscard]] const WalkOptions& options() const { return options_; }
  [[nodiscard]] const Graph& graph() const { return steered_.graph(); }

 private:
  WalkOptions options_;
  SteeredGraph steered_;
};

}  // namespace n2v::glue
