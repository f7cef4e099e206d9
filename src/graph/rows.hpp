#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.hpp"
#include "runtime/execution.hpp"

namespace n2v {

// Edges in the order of the input. They come in blocks, so that growing never copies them.
struct EdgeBlock {
  std::vector<Node> ends;       // A source, its target, the next source, and so on.
  std::vector<double> weights;  // Positive. Empty when every edge of the block weighs 1.
};

// What the rows of one pair of nodes amount to.
enum class Repeats {
  collapse,  // One edge of weight 1.
  larger,    // Each direction adds up, and an undirected pair takes the larger total.
  sum,       // Every row adds up.
};

struct RowCounts {
  std::uint32_t edges = 0;
  std::uint32_t self_loops = 0;
  std::uint32_t uneven_pairs = 0;  // Listed both ways, with different totals.
};

// Sorts edges into rows and merges repeats, in linear time. Each block is freed once it is used.
Graph build_rows(std::vector<EdgeBlock> blocks, Node nodes, bool directed, Repeats repeats, RowCounts& counts,
                 Execution& execution);

}  // namespace n2v
