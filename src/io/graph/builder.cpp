#include "io/graph/builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graph/relations.hpp"
#include "runtime/memory.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

constexpr std::size_t rows_per_block = 1 << 17;
constexpr Node most_relations = UINT16_MAX;
constexpr std::uint32_t most_related_rows = 20'000'000;  // Sorting more would not fit in the engine's memory.

}  // namespace

[[gnu::noinline, clang::minsize]] void GraphBuilder::begin(bool bipartite, std::vector<std::string> names) {
  if (options_.bipartite.value_or(bipartite)) {
    for (const std::string& name : names) prefixes_.push_back(name + ":");
    const bool unnamed = names.size() < 2 || std::ranges::count(names, "") > 0;
    if (unnamed || (names.size() == 2 &&
                    (prefixes_[0].starts_with(prefixes_[1]) || prefixes_[1].starts_with(prefixes_[0]))))
      prefixes_ = {"source:", "target:"};
  }
  for (std::string_view rest = options_.nodes; !rest.empty();) {
    const std::string_view id = take_until(rest, '\0');
    const auto begins = [&](const std::string& prefix) { return id.starts_with(prefix); };
    if (this->bipartite() && std::ranges::none_of(prefixes_, begins)) {
      throw Error(
          ErrorCode::invalid_option,
          concat({"The graph is bipartite, so each id in `nodes` must begin with ", excerpt(prefixes_[0]),
                  " or ", excerpt(prefixes_[1]), ", unlike ", excerpt(id), "."}));
    }
    ids_.intern(id);
  }
}

inline std::string_view GraphBuilder::full_id(int side, std::string_view id) {
  return bipartite() ? prefixed_.assign(prefixes_[side]).append(id) : id;
}

Node GraphBuilder::add_node(std::string_view id, int side) {
  flush();
  return ids_.intern(full_id(side, id));
}

void GraphBuilder::add_node(std::string_view id) {
  if (bipartite()) {
    sideless_.emplace_back(id);
  } else {
    add_node(id, 0);
  }
}

void GraphBuilder::add_edge(std::string_view source, std::string_view target, std::optional<double> weight,
                            bool mutual, std::string_view relation, int side) {
  if (!keeps(weight)) return drop_edge(source, target, side);
  EdgeBlock& block = open_block();
  ids_.queue(full_id(0, source), block.ends);
  ids_.queue(full_id(side, target), block.ends);
  end_edge(block, weight, mutual, relation);
}

// Whether an edge of this weight is kept. It leaves `weight` as the options would have it.
[[gnu::always_inline]] inline bool GraphBuilder::keeps(std::optional<double>& weight) {
  if (options_.weighted == false) weight.reset();
  weighted_ = weighted_ || weight;
  if (!weight || *weight > 0) return true;
  zero_weights_ += *weight == 0;
  weight = -*weight;
  return *weight != 0 && options_.negatives != Negatives::drop;
}

[[gnu::noinline]] void GraphBuilder::end_edge(EdgeBlock& block, std::optional<double> weight, bool mutual,
                                              std::string_view relation) {
  count_rows(1);
  if (weight && *weight != 1) {
    if (2 * block.weights.size() + 2 < block.ends.size()) block.weights.resize(block.ends.size() / 2 - 1, 1);
    block.weights.push_back(*weight);
  }
  if (mutual) {
    if (mutual_.size() + 1 < kept_rows()) mutual_.resize(kept_rows() - 1);
    mutual_.push_back(true);
  }
  if (!relation.empty()) relate(relation);
}

[[gnu::noinline]] void GraphBuilder::drop_edge(std::string_view source, std::string_view target, int side) {
  count_rows(1);
  ++report.dropped;
  add_node(source, 0);
  add_node(target, side);
}

void GraphBuilder::set_times(std::uint32_t first_edge, double time) {
  times_.resize(first_edge, NAN);
  times_.resize(kept_rows(), time);
}

[[gnu::noinline]] void GraphBuilder::relate(std::string_view relation) {
  if (relation_names_.size() > most_relations) return;
  relations_.resize(kept_rows());
  relations_.back() = relation_names_.intern(relation) + 1;
}

const std::vector<EdgeBlock>& GraphBuilder::edges() {
  flush();
  return blocks_;
}

inline void GraphBuilder::count_rows(std::size_t rows) {
  report.rows += rows;
  if (report.rows > most_rows) {
    throw Error(ErrorCode::too_large, "The input is past the limit of 100 million edges.");
  }
}

[[gnu::always_inline]] inline EdgeBlock& GraphBuilder::open_block() {
  if (blocks_.back().ends.size() == 2 * rows_per_block) add_block();
  return blocks_.back();
}

[[gnu::noinline, clang::minsize]] void GraphBuilder::add_block() {
  flush();
  blocks_.emplace_back().ends.reserve(2 * rows_per_block);
  if (weighted_) blocks_.back().weights.reserve(rows_per_block);
}

void GraphBuilder::flush() {
  EdgeBlock& block = blocks_.back();
  ids_.flush(block.ends);
  if (!block.weights.empty()) block.weights.resize(block.ends.size() / 2, 1);
}

[[gnu::noinline, clang::minsize]] void GraphBuilder::add_reversed_mutuals() {
  EdgeBlock reversed;
  for (std::size_t edge = 0; edge < mutual_.size(); ++edge) {
    const auto& [ends, weights] = blocks_[edge / rows_per_block];
    const std::size_t at = edge % rows_per_block;
    if (!mutual_[edge] || ends[2 * at] == ends[2 * at + 1]) continue;
    reversed.ends.insert(reversed.ends.end(), {ends[2 * at + 1], ends[2 * at]});
    reversed.weights.push_back(weights.empty() ? 1 : weights[at]);
    if (!relations_.empty()) relations_.push_back(relations_[edge]);
  }
  count_rows(reversed.weights.size());
  blocks_.push_back(std::move(reversed));
}

[[gnu::noinline, clang::minsize]] void GraphBuilder::place_sideless_nodes() {
  for (const std::string& id : sideless_) {
    if (!ids_.find(full_id(1, id))) ids_.intern(full_id(0, id));
  }
}

// Leaves each edge with the place of its relation's name. Edges without a relation share the name "".
[[gnu::noinline, clang::minsize]] std::vector<std::string> GraphBuilder::name_relations() {
  if (relation_names_.size() > most_relations || (!relations_.empty() && report.rows > most_related_rows)) {
    report.warnings.emplace_back(
        "Ignored the edges' relations, which are past the limit of 65,535, or of 20 million edges.");
    relations_ = {};
  }
  std::vector<std::string> names;
  if (relations_.empty()) return names;
  for (Node name = 0; name < relation_names_.size(); ++name) names.emplace_back(relation_names_[name]);
  relations_.resize(kept_rows());
  const auto unnamed = static_cast<Relation>(names.size());
  if (std::ranges::count(relations_, 0) > 0) names.emplace_back();
  for (Relation& relation : relations_) relation = relation == 0 ? unnamed : relation - 1;
  return names;
}

// A graph has two sides unless some target is of the source's kind.
[[gnu::noinline, clang::minsize]] void GraphBuilder::name_kinds(NamedGraph& read) const {
  IdTable names;
  std::vector<Node> kind_of_side;
  kind_of_side.reserve(prefixes_.size());
  for (const std::string& prefix : prefixes_)
    kind_of_side.push_back(names.intern(prefix.substr(0, prefix.size() - 1)));
  for (Node kind = 0; kind < names.size(); ++kind) read.kinds.emplace_back(names[kind]);
  const bool two_sided = std::ranges::count(kind_of_side, 0) == 1;
  for (Node node = 0; node < ids_.size(); ++node) {
    std::size_t side = prefixes_.size() - 1;
    while (side > 0 && !ids_[node].starts_with(prefixes_[side])) --side;
    read.graph.kinds.push_back(kind_of_side[side]);
    if (two_sided) read.graph.sides.push_back(side > 0);
  }
  read.prefixed = true;
}

[[gnu::noinline, clang::minsize]] void GraphBuilder::warn() {
  if (zero_weights_ > 0) {
    report.warnings.push_back(concat({"Left out ", counted(zero_weights_, "edge"),
                                      " of weight zero. Set `weighted` to false to keep every edge."}));
  }
  if (report.counts.uneven_pairs > 0) {
    report.warnings.push_back(
        concat({"Kept the larger weight of ", counted(report.counts.uneven_pairs, "pair"),
                " listed with a different weight in each direction. Set `directed` to true to keep both, or "
                "`repeats` to \"sum\" to add them."}));
  }
}

[[gnu::noinline, clang::minsize]] NamedGraph GraphBuilder::finish(Execution& execution) {
  flush();
  place_sideless_nodes();
  if (kept_rows() == 0) {
    throw Error(ErrorCode::invalid_input,
                report.rows == 0 ? "The input has no edges."
                : zero_weights_ == 0
                    ? "The input has no edges but those that were dropped or removed."
                    : "The input has no edges but those of weight zero. Set `weighted` to false "
                      "to keep them.");
  }
  NamedGraph read;
  read.relations = name_relations();
  if (!times_.empty()) {
    require_memory(2.0 * sizeof(Node) * kept_rows(), "Use fewer edges, or set `columns` without the time.");
    read.event_ends.reserve(2 * std::size_t{kept_rows()});
    for (const EdgeBlock& block : blocks_)
      read.event_ends.insert(read.event_ends.end(), block.ends.begin(), block.ends.end());
    times_.resize(read.event_ends.size() / 2, NAN);
    read.event_times = std::move(times_);
  }
  const bool directed = options_.directed.value_or(directed_);
  if (directed && directed_) add_reversed_mutuals();
  const Repeats repeats = options_.sum_repeats.value_or(multigraph_ && options_.weighted != false)
                              ? Repeats::sum
                          : weighted_ ? Repeats::larger
                                      : Repeats::collapse;
  const double bytes_per_entry = repeats == Repeats::collapse ? 4 : 12;
  const double bytes_per_relation = relations_.empty() ? 0 : 48;
  require_memory((bytes_per_entry + bytes_per_relation) * report.rows * (directed ? 1 : 2),
                 "Use fewer edges, or set `weighted` to false.");

  const std::vector<EdgeBlock> related = relations_.empty() ? std::vector<EdgeBlock>() : blocks_;
  Graph& graph = read.graph =
      build_rows(std::move(blocks_), ids_.size(), directed, repeats, report.counts, execution);
  if (!related.empty())
    graph.relations = build_relations(graph, related, relations_, repeats != Repeats::collapse);
  if (bipartite()) name_kinds(read);
  warn();
  read.ids = std::move(ids_);
  read.report = report;
  read.attributes = std::move(attributes);
  return read;
}

}  // namespace n2v
