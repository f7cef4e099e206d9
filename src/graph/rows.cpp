// Two counting sorts, by target and then by source, leave every row in order without a comparison.
// An undirected edge is sorted once, as (lower, higher), and mirrored at the end. Until repeats are
// merged, a negative weight marks an edge that the input listed as (higher, lower).
#include "graph/rows.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace n2v {
namespace {

constexpr std::string_view phase = "building";
constexpr double steps = 4;

// Rows whose sizes are counted first, and which are then filled in any order.
class RowWriter {
 public:
  explicit RowWriter(Node nodes) { rows_.offsets.resize(nodes + 2); }

  void count(Node row, std::uint32_t entries = 1) { rows_.offsets[row + 2] += entries; }

  void allocate(bool weighted) {
    std::partial_sum(rows_.offsets.begin(), rows_.offsets.end(), rows_.offsets.begin());
    rows_.targets.resize(rows_.offsets.back());
    if (weighted) rows_.weights.resize(rows_.offsets.back());
  }

  // Row v's cursor is offsets[v + 1], which ends up as the start of the next row.
  void put(Node row, Node target, double weight) {
    const std::uint32_t at = rows_.offsets[row + 1]++;
    rows_.targets[at] = target;
    if (rows_.weighted()) rows_.weights[at] = weight;
  }

  Graph finish() {
    rows_.offsets.pop_back();
    return std::move(rows_);
  }

 private:
  Graph rows_;
};

// Calls visit(row, begin, end) for each row in order, and reports progress as step `step`.
template <class Visit>
void for_rows(const Graph& rows, int step, const Execution& execution, Visit visit) {
  std::uint32_t due = 0;
  for (Node row = 0; row < rows.node_count(); ++row) {
    const std::uint32_t begin = rows.offsets[row];
    if (begin > due) {
      execution.report(phase, (step + static_cast<double>(begin) / rows.offsets.back()) / steps);
      due = begin + (1 << 18);
    }
    visit(row, begin, rows.offsets[row + 1]);
  }
}

Graph group_by_target(std::vector<EdgeBlock> blocks, Node nodes, bool directed, bool weighted,
                      const Execution& execution) {
  RowWriter writer(nodes);
  for (const auto& [ends, weights] : blocks) {
    execution.report(phase, 0);
    for (std::size_t at = 0; at < ends.size(); at += 2) {
      writer.count(directed ? ends[at + 1] : std::max(ends[at], ends[at + 1]));
    }
  }
  writer.allocate(weighted);
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    execution.report(phase, static_cast<double>(block) / static_cast<double>(blocks.size()) / steps);
    const auto [ends, weights] = std::move(blocks[block]);
    for (std::size_t edge = 0; edge < ends.size() / 2; ++edge) {
      const Node source = ends[2 * edge];
      const Node target = ends[2 * edge + 1];
      const double weight = weights.empty() ? 1 : weights[edge];
      const Node first = directed ? source : std::min(source, target);
      writer.put(source ^ target ^ first, first, std::copysign(weight, first == source ? 1 : -1));
    }
  }
  return writer.finish();
}

Graph transpose(const Graph& rows, const Execution& execution) {
  RowWriter writer(rows.node_count());
  for (const Node target : rows.targets) writer.count(target);
  writer.allocate(rows.weighted());
  for_rows(rows, 1, execution, [&](Node row, std::uint32_t begin, std::uint32_t end) {
    for (auto at = begin; at < end; ++at) writer.put(rows.targets[at], row, rows.weight(at));
  });
  return writer.finish();
}

void merge_repeats(Graph& rows, Repeats repeats, RowCounts& counts, const Execution& execution) {
  std::vector<std::uint32_t> offsets(rows.offsets.size());
  std::uint32_t kept = 0;
  bool weighted = false;
  for_rows(rows, 2, execution, [&](Node row, std::uint32_t at, std::uint32_t end) {
    for (; at < end; ++kept) {
      const Node target = rows.targets[at];
      double forward = 0;
      double backward = 0;
      for (; at < end && rows.targets[at] == target; ++at) {
        if (!rows.weighted()) continue;
        forward += std::max(rows.weights[at], 0.0);
        backward += std::max(-rows.weights[at], 0.0);
      }
      rows.targets[kept] = target;
      counts.self_loops += target == row;
      if (!rows.weighted()) continue;
      const double weight = repeats == Repeats::sum ? forward + backward : std::max(forward, backward);
      if (std::isinf(weight)) {
        throw Error(ErrorCode::invalid_input,
                    "A repeated edge's weights add up to infinity. Scale them down.");
      }
      // The same weights added in another order may differ by rounding.
      counts.uneven_pairs += repeats == Repeats::larger && forward > 0 && backward > 0 &&
                             std::abs(forward - backward) > 1e-9 * weight;
      rows.weights[kept] = weight;
      weighted = weighted || weight != 1;
    }
    offsets[row + 1] = kept;
  });
  counts.edges = kept;
  rows.offsets = std::move(offsets);
  rows.targets.resize(kept);
  rows.weights.resize(weighted ? kept : 0);
}

Graph mirror(const Graph& upper, const Execution& execution) {
  RowWriter writer(upper.node_count());
  for (Node row = 0; row < upper.node_count(); ++row) {
    writer.count(row, upper.degree(row));
    for (const Node target : upper.neighbors(row)) writer.count(target, target != row);
  }
  writer.allocate(upper.weighted());
  for_rows(upper, 3, execution, [&](Node row, std::uint32_t begin, std::uint32_t end) {
    for (auto at = begin; at < end; ++at) {
      const Node target = upper.targets[at];
      writer.put(row, target, upper.weight(at));
      if (target != row) writer.put(target, row, upper.weight(at));
    }
  });
  return writer.finish();
}

}  // namespace

Graph build_rows(std::vector<EdgeBlock> blocks, Node nodes, bool directed, Repeats repeats, RowCounts& counts,
                 const Execution& execution) {
  Graph rows = group_by_target(std::move(blocks), nodes, directed, repeats != Repeats::collapse, execution);
  rows = transpose(rows, execution);
  merge_repeats(rows, repeats, counts, execution);
  if (!directed) rows = mirror(rows, execution);
  rows.directed = directed;
  execution.report(phase, 1);
  return rows;
}

}  // namespace n2v
