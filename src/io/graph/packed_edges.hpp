#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace n2v {

// Edges from JavaScript that hold nothing but two ids and a faultless weight, and so need no parsing.
// They take the place of elements in a JSON array of edges. bindings/ts/graph/packed-edges.ts packs them.
struct PackedEdges {
  // The element that an edge stands for: [source, target, weight?], or an object.
  enum class Form : std::uint8_t { list, object, undirected_object };

  std::string ids;              // Each source and then its target, each followed by a NUL.
  std::string forms;            // A byte for each edge.
  std::vector<double> weights;  // NaN for none.
  std::string weight_name;
  bool numeric_ids = false;  // Whether all were numbers, which may be positions in a list of nodes.
};

}  // namespace n2v
