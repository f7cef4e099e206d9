#include <algorithm>
#include <cmath>
#include <utility>

#include "io/graph/format.hpp"
#include "io/nodes/node_rows.hpp"
#include "io/reader.hpp"
#include "text/float_text.hpp"

namespace n2v {
namespace {

class LabelParser final : public NodeRowParser {
 public:
  LabelParser(NodeLayout layout, Labels& labels) : NodeRowParser(std::move(layout)), labels_(labels) {}

 private:
  void add_node(std::string_view node, const Record& record, Fields others) override {
    for (const std::string_view field : others) {
      for_each_tag(field, layout_.tags, [&](std::string_view label) {
        if (labels_.pairs.size() / 2 >= GraphBuilder::most_rows) {
          record.fail("is past the limit of 100 million labels", {}, ErrorCode::too_large);
        }
        labels_.texts.queue(node, labels_.pairs);
        labels_.texts.queue(label, labels_.pairs);
      });
    }
  }

  Labels& labels_;
};

// The attribute that the caller chose, or the one whose values recur as classes do.
const NodeColumn& choose_attribute(const NodeTable& nodes, const ReaderOptions& options) {
  if (const auto& choice = options.column(Role::label)) {
    const auto found = std::ranges::find(nodes.columns, choice->name, &NodeColumn::name);
    if (found != nodes.columns.end()) return *found;
    throw Error(ErrorCode::invalid_option,
                concat({"`columns` asks for the attribute ", excerpt(choice->name), ", which no node has."}));
  }
  Readings readings(options);
  bool any = false;
  for (const NodeColumn& column : nodes.columns) {
    const auto is_class = [&](double value) {
      return std::isnan(value) || (value == std::floor(value) && std::abs(value) < nodes.ids.size());
    };
    if (!std::ranges::all_of(column.values, is_class) ||
        std::cmp_greater_equal(std::ranges::count(column.categories, '\0'), nodes.ids.size()))
      continue;
    ReaderOptions& reading = readings.add(concat({"Labels in ", excerpt(column.name)}),
                                          is_label_name(column.name) * Readings::clear_lead);
    reading.column(Role::node) = {"id", {}};
    reading.column(Role::label) = {column.name, {}};
    any = true;
  }
  if (any)
    return choose_attribute(nodes, readings.choose("Several attributes of the nodes could be the label."));
  throw Error(ErrorCode::invalid_input,
              "The input is JSON or a graph, and none of its nodes' attributes holds classes. Save the "
              "labels as CSV, or pass them as an object.");
}

void add_attribute(const NodeTable& nodes, const NodeColumn& column, Labels& labels) {
  std::vector<std::string_view> categories;
  for (std::string_view rest = column.categories; !rest.empty();)
    categories.push_back(take_until(rest, '\0'));
  for (Node node = 0; node < nodes.ids.size(); ++node) {
    const auto add = [&](std::string_view label) {
      labels.texts.queue(nodes.ids[node], labels.pairs);
      labels.texts.queue(label, labels.pairs);
    };
    if (column.type == NodeColumn::Type::tags) {
      for (std::uint32_t at = column.offsets[node]; at < column.offsets[node + 1]; ++at)
        add(categories[column.codes[at]]);
    } else if (column.type == NodeColumn::Type::category) {
      if (column.codes[node] != NodeColumn::missing) add(categories[column.codes[node]]);
    } else if (!std::isnan(column.values[node])) {
      std::array<char, widest_float> text{};
      add({text.data(),
           std::abs(column.values[node]) < 1e9 && column.values[node] == std::floor(column.values[node])
               ? std::to_chars(text.data(), text.data() + text.size(), static_cast<int>(column.values[node]))
                     .ptr
               : write_float(text.data(), static_cast<float>(column.values[node]))});
    }
  }
}

}  // namespace

std::unique_ptr<Parser> LabelReader::make_parser(const Sample& sample) {
  options_.nodes_only = has_attributes(detect_format(sample, options_));
  if (options_.nodes_only) return graph_parser(sample, options_, graph_);
  return std::make_unique<LabelParser>(detect_labels(sample, options_), labels_);
}

void LabelReader::conclude(Execution& /*execution*/) {
  if (options_.nodes_only)
    add_attribute(graph_.attributes, choose_attribute(graph_.attributes, options_), labels_);
  labels_.texts.flush(labels_.pairs);
  if (!labels_.pairs.empty()) return;
  throw Error(
      ErrorCode::invalid_input,
      "The input has no labels. Each row needs a node and its label; if it has them, set `delimiter`.");
}

}  // namespace n2v
