#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/links/neighborhood.hpp"
#include "linalg/vectors.hpp"

namespace n2v {

// The columns of a table of features. Its row 0 stands for all the nodes that are not candidates together,
// and has only the first three columns, which are 0 in every other row.
namespace column {
constexpr std::size_t elsewhere = 0;  // 1, and then the source's log degree and its square.
constexpr std::size_t affinity = 3;
constexpr std::size_t first_view = 4;  // Each view's features follow.
constexpr std::size_t reverse_edge = first_view;
}  // namespace column

// Which nodes a search may pick, and how it favours them.
struct Preference {
  std::span<const std::uint8_t> allowed;  // Whether each node may be picked. Empty when all may.
  float discovery = 0;                    // Evidence is divided by fame to this power.
};

// One thread's working space: the possible targets of one source, and their features.
class Candidates {
 public:
  explicit Candidates(const LinkGraph& graph);

  static double bytes_needed(const LinkGraph& graph);
  static std::size_t columns(const LinkGraph& graph) {
    return column::first_view + graph.views().size() * Neighborhood::feature_count;
  }

  // Starts afresh, with the usual candidates: the best by each kind of evidence, and a few popular nodes.
  void gather(const Source& source, const Effort& effort = full_effort);

  // Adds the best `width` by each kind of evidence.
  void add_reached(std::size_t width, const Preference& preference);

  // Adds the first `count` of `nodes` that are neither candidates already, nor the source or its targets.
  void add_first(std::span<const Node> nodes, std::size_t count);

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }

  // Row i + 1 is about nodes()[i]. The column of affinities is left at 0.
  [[nodiscard]] Vectors& features() { return features_; }

  // Whether a short path leads from the source to the node.
  [[nodiscard]] bool reaches(Node node) const;

  // log(1 + the source's degree)
  [[nodiscard]] float log_degree() const;

  [[nodiscard]] std::size_t work() const;

 private:
  void close(Node node);
  bool add(Node node);
  void describe_added();

  const LinkGraph& graph_;
  std::vector<Neighborhood> neighborhoods_;  // One for each view.
  unsigned side_ = 0;
  // Whether each node is a candidate already, or cannot be one. As bits, they stay in the cache.
  std::vector<bool> closed_;
  std::vector<Node> closed_nodes_;
  std::vector<Node> nodes_;
  Vectors features_;
};

}  // namespace n2v
