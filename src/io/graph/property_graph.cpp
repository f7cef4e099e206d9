#include "io/graph/property_graph.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/graph/weights.hpp"
#include "text/detect/table.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

constexpr Node unseen = UINT32_MAX;
constexpr int chosen_rank = 9;
constexpr int surely_weight = 4;  // From this rank up, a value that is no number is a fault to report.
constexpr std::size_t most_kept_columns = 16;

bool is_chosen(const ReaderOptions& options, Role role, std::string_view name) {
  const auto& choice = options.column(role);
  return choice && plain_name(choice->name) == plain_name(name);
}

}  // namespace

PropertyGraph::PropertyGraph(const ReaderOptions& options, GraphBuilder& builder)
    : options_(options), builder_(builder) {
  for (const auto& choice : options.columns) {
    if (choice && choice->position && !options.nodes_only)
      throw Error(ErrorCode::invalid_option, "For this format, `columns` must give names, not positions.");
  }
  builder.begin();
}

void PropertyGraph::add_node(std::string_view id, Attributes attributes) {
  const Node known = nodes_.size();
  if (positions_.size() == IdTable::most_ids)
    throw Error(ErrorCode::too_large, "The input is past the limit of 16 million nodes.");
  if (positions_.emplace_back(nodes_.intern(id)) < known) return;
  cells_.add_row();
  for (const auto& [name, value] : attributes) {
    if (name.empty() || value.empty()) continue;
    cells_.set(cells_.column(name), value);
    if (name == "label" && labels_.size() == known) labels_.intern(value);
  }
}

PropertyGraph::EdgeColumn& PropertyGraph::column_of(const std::string& name) {
  const Node position = column_names_.intern(name);
  if (position < columns_.size()) return columns_[position];
  if (position == CellStore::most_columns)
    throw Error(ErrorCode::too_large, "The edges are past the limit of 20,000 attributes.");
  EdgeColumn& column = columns_.emplace_back();
  const bool weighs =
      options_.weighted.value_or(!options_.column(Role::source)) && !options_.column(Role::weight);
  if (is_chosen(options_, Role::weight, name)) {
    column.weight_rank = options_.weighted == false ? 0 : chosen_rank;
  } else if (is_chosen(options_, Role::relation, name)) {
    column.relation_rank = chosen_rank;
  } else if (kept_columns_ < most_kept_columns) {
    // d3 and Newman's GML files call the weight "value".
    column.weight_rank = weighs ? weight_rank(name) + (name == "value") : 0;
    column.relation_rank = options_.column(Role::relation) ? 0 : relation_rank(name);
    column.is_sign = options_.weighted != false && is_sign_name(name);
    kept_columns_ += column.weight_rank > 0 || column.relation_rank > 0 || column.is_sign;
  }
  return column;
}

void PropertyGraph::keep(EdgeColumn& column, const std::string& text, std::uint64_t line) {
  const bool absent = text == "null" && (options_.weighted || column.weight_rank == 0);
  if (absent || column.values.size() == directions_.size()) return;
  column.values.resize(directions_.size(), NAN);
  if (column.relation_rank > 0) {
    if (!is_one_of(lower_case(text), "directed undirected")) column.values.back() = texts_.intern(text);
    return;
  }
  const std::optional<double> number =
      column.is_sign ? std::optional(is_negative_sign(text) ? -1.0 : 1.0) : parse_number(text);
  column.values.back() = number.value_or(NAN);
  const char* fault = weight_fault(number, options_);
  column.numbers_over_words += number ? 1 : -1;
  if (!fault || !column.fault.empty()) return;
  const std::string where = line == 0 ? "" : concat({", on line ", std::to_string(line), ","});
  column.fault =
      concat({"Edge ", std::to_string(directions_.size()), where, " has ", fault, ": ", excerpt(text), "."});
  column.faulty_value = number;
  column.fault_line = line;
}

void PropertyGraph::add_ends(std::string_view source, std::string_view target, Direction direction) {
  if (directions_.size() == GraphBuilder::most_rows)
    throw Error(ErrorCode::too_large, "The input is past the limit of 100 million edges.");
  end_ids_.queue(source, ends_);
  end_ids_.queue(target, ends_);
  directions_.push_back(direction);
}

void PropertyGraph::set_weight(const std::string& name, double weight) {
  EdgeColumn& column = column_of(name);
  if (column.weight_rank == 0) return;
  column.values.resize(directions_.size(), NAN);
  column.values.back() = weight;
  ++column.numbers_over_words;
}

void PropertyGraph::add_edge(std::string_view source, std::string_view target, Direction direction,
                             Attributes attributes, std::uint64_t line) {
  add_ends(source, target, direction);
  auto& preview = builder_.report.preview;
  if (directions_.size() <= Report::previewed_rows)
    preview.push_back({std::string(source), std::string(target)});
  for (const auto& [name, value] : attributes) {
    if (name.empty() || value.empty()) continue;
    EdgeColumn& column = column_of(name);
    if (directions_.size() <= Report::previewed_rows) {
      preview.back().resize(2 + columns_.size());
      std::string& cell = preview.back()[2 + (&column - columns_.data())];
      if (cell.empty()) cell = value;
    }
    if (column.weight_rank > 0 || column.relation_rank > 0 || column.is_sign) keep(column, value, line);
  }
}

const PropertyGraph::EdgeColumn* PropertyGraph::choose_weight() const {
  const auto rank = [](const EdgeColumn& column) {
    const bool words = column.numbers_over_words < 0;
    return column.values.empty() || (words && column.weight_rank < surely_weight) ? 0 : column.weight_rank;
  };
  const auto best = std::ranges::max_element(columns_, {}, rank);
  if (best == columns_.end() || rank(*best) == 0) {
    const auto& choice = options_.column(Role::weight);
    if (options_.weighted == false || !(options_.weighted || choice)) return nullptr;
    if (choice)
      throw Error(ErrorCode::invalid_option,
                  concat({"`columns` asks for the weight ", excerpt(choice->name), ", which no edge has."}));
    throw Error(ErrorCode::invalid_input, "`weighted` is true, but no edge has a weight.");
  }
  if (rank(*best) == chosen_rank || std::ranges::count(columns_, rank(*best), rank) == 1) return &*best;
  Readings readings(options_);
  for (Node position = 0; position < columns_.size(); ++position) {
    if (rank(columns_[position]) != rank(*best)) continue;
    ReaderOptions& reading = readings.add(concat({"Weighted by ", excerpt(column_names_[position])}));
    if (!reading.column(Role::source))
      reading.columns = {ColumnChoice{"source", {}}, ColumnChoice{"target", {}}};
    reading.column(Role::weight) = {std::string(column_names_[position]), {}};
  }
  readings.add("Without weights").weighted = false;
  readings.ask("Several attributes of the edges could be the weight.");
}

const PropertyGraph::EdgeColumn* PropertyGraph::choose_relation() const {
  const auto rank = [](const EdgeColumn& column) {
    if (column.relation_rank == 0) return 0;
    std::vector<double> codes = column.values;
    std::erase_if(codes, [](double code) { return std::isnan(code); });
    return codes.empty() || (column.relation_rank == 1 && 2 * distinct(codes).size() > codes.size())
               ? 0
               : column.relation_rank;
  };
  const auto best = std::ranges::max_element(columns_, {}, rank);
  return best == columns_.end() || rank(*best) == 0 ? nullptr : &*best;
}

// The id of each distinct end. It also settles the ids of the nodes.
std::vector<std::string_view> PropertyGraph::resolve_ends(Naming naming) {
  std::vector<std::string_view> ids;
  std::optional<std::string_view> unknown;
  bool positions = naming >= Naming::id_else_position;
  for (Node end = 0; end < end_ids_.size(); ++end) {
    if (!nodes_.find(ids.emplace_back(end_ids_[end])) && !unknown) unknown = ids.back();
    positions = positions && parse_whole(ids.back(), 0, static_cast<double>(positions_.size()) - 1);
  }
  if (positions && (unknown || naming == Naming::position)) {
    if (nodes_.size() < positions_.size())
      throw Error(ErrorCode::invalid_input,
                  "Several nodes have one name. Give each node an \"id\" of its own.");
    for (std::string_view& id : ids) id = nodes_[parse_whole(id).value_or(0)];
  } else if (naming == Naming::label && !unknown && labels_.size() == nodes_.size()) {
    for (std::string_view& id : ids) id = labels_[nodes_.find(id).value_or(0)];
    nodes_ = std::move(labels_);
    std::erase_if(builder_.attributes.columns,
                  [](const NodeColumn& column) { return column.name == "label"; });
  } else if (unknown && nodes_.size() > 0) {
    builder_.report.warnings.push_back(concat(
        {"Added nodes that edges name but the list of nodes lacks, such as ", excerpt(*unknown), "."}));
  }
  return ids;
}

// What is settled once the file is whole.
struct PropertyGraph::Handover {
  const std::vector<std::string_view>& ids;
  const EdgeColumn* weights;
  const EdgeColumn* relations;
  const EdgeColumn* signs;
  bool directed;
  std::vector<Node>
      nodes;  // The builder's node for each end as a source and as a target, once it is looked up.
};

[[gnu::noinline]] void PropertyGraph::hand_over(std::size_t edge, Handover& settled) {
  const auto value = [&](const EdgeColumn* column) {
    return column && edge < column->values.size() ? column->values[edge] : NAN;
  };
  std::array<Node, 2> ends{};
  for (int side = 0; side < 2; ++side) {
    const Node end = ends_[2 * edge + side];
    Node& node = settled.nodes[2 * end + side];
    if (node == unseen) node = builder_.add_node(settled.ids[end], side);
    ends[side] = node;
  }
  const bool mutual = directions_[edge] == Direction::unstated ? !settled.directed
                                                               : directions_[edge] == Direction::undirected;
  if (!mutual) builder_.say_directed();
  if (value(settled.signs) == -1 && options_.negatives == Negatives::drop) return builder_.drop_edge();
  const double weight = value(settled.weights);
  const double relation = value(settled.relations);
  builder_.add_edge(ends[0], ends[1], std::isnan(weight) ? std::nullopt : std::optional(weight), mutual,
                    std::isnan(relation) ? std::string_view() : texts_[static_cast<Node>(relation)]);
}

void PropertyGraph::close(bool directed, Naming naming) {
  end_ids_.flush(ends_);
  builder_.attributes.columns = cells_.finish(builder_.attributes.warnings);
  const std::vector<std::string_view> ids = resolve_ends(naming);
  for (Node node = 0; node < nodes_.size(); ++node) builder_.add_node(nodes_[node]);
  // Moving a table leaves its ids where they are, so `ids` stays valid.
  if (!builder_.attributes.columns.empty()) builder_.attributes.ids = std::move(nodes_);
  if (directions_.empty() || options_.nodes_only) return;

  const EdgeColumn* weights = choose_weight();
  const EdgeColumn* relations = choose_relation();
  const auto sign_column = std::ranges::find(columns_, true, &EdgeColumn::is_sign);
  const EdgeColumn* signs = sign_column == columns_.end() ? nullptr : &*sign_column;
  for (const EdgeColumn* column : {weights, signs}) {
    if (column && !column->fault.empty())
      refuse_weight(column->faulty_value, options_, column->fault, column->fault_line);
  }
  if (directed) builder_.say_directed();
  Handover handover{ids, weights, relations, signs, directed, std::vector<Node>(2 * ids.size(), unseen)};
  for (std::size_t edge = 0; edge < directions_.size(); ++edge) hand_over(edge, handover);

  builder_.report.columns = {{"source", "source"}, {"target", "target"}};
  for (Node position = 0; position < columns_.size(); ++position) {
    const EdgeColumn* column = &columns_[position];
    const char* role = column == weights     ? "weight"
                       : column == relations ? "relation"
                       : column == signs     ? "sign"
                                             : "ignored";
    builder_.report.columns.push_back({std::string(column_names_[position]), role});
  }
  ends_ = {};
  columns_ = {};
}

}  // namespace n2v
