#include <algorithm>
#include <utility>

#include "io/nodes/node_rows.hpp"
#include "io/reader.hpp"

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

}  // namespace

std::unique_ptr<Parser> LabelReader::make_parser(const Sample& sample) {
  return std::make_unique<LabelParser>(detect_labels(sample, options_), labels_);
}

void LabelReader::conclude(Execution& /*execution*/) {
  labels_.texts.flush(labels_.pairs);
  if (!labels_.pairs.empty()) return;
  throw Error(
      ErrorCode::invalid_input,
      "The input has no labels. Each row needs a node and its label; if it has them, set `delimiter`.");
}

}  // namespace n2v
