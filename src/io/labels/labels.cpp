#include "io/labels/label_layout.hpp"

#include <algorithm>
#include <utility>

#include "io/reader.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

std::string_view unwrapped(std::string_view text, std::string_view openers) {
  return text.size() > 1 && openers.find(text[0]) != std::string_view::npos ? text.substr(1, text.size() - 2)
                                                                            : text;
}

class LabelParser final : public RowParser {
 public:
  LabelParser(LabelLayout layout, Labels& labels)
      : RowParser(layout.table), layout_(std::move(layout)), labels_(labels) {}

 private:
  void add_row(const Record& record, std::size_t width) override {
    const auto fields = std::span(record.fields).first(width);
    const std::vector<std::string>& names = layout_.table.names;
    if (std::ranges::equal(fields, names)) return;
    if (layout_.node >= width || fields[layout_.node].empty()) record.fail("has no node");
    if (!layout_.labels.empty() && !names.empty() && width > names.size()) {
      record.fail(
          concat({"has ", counted(width, "field"), " where the header has ", std::to_string(names.size())}),
          "Put quotes around a field that holds the delimiter, or give each label a row.",
          ErrorCode::ambiguous_input);
    }
    const std::string_view node = fields[layout_.node];
    for (const std::size_t column : layout_.labels) {
      if (column < width) add_field(node, fields[column]);
    }
    for (std::size_t column = 1; layout_.labels.empty() && column < width; ++column)
      add_field(node, fields[column]);
  }

  void add_field(std::string_view node, std::string_view field) {
    if (layout_.lists) field = unwrapped(field, "[");
    while (!field.empty()) {
      std::string_view label = trimmed(take_until(field, layout_.separator.value_or('\0')));
      if (layout_.lists) label = unwrapped(label, "'\"");
      if (label.empty()) continue;
      if (labels_.pairs.size() / 2 >= GraphBuilder::most_rows) {
        throw Error(ErrorCode::too_large, "The input is past the limit of 100 million labels.");
      }
      labels_.texts.queue(node, labels_.pairs);
      labels_.texts.queue(label, labels_.pairs);
    }
  }

  LabelLayout layout_;
  Labels& labels_;
};

}  // namespace

std::unique_ptr<Parser> LabelReader::make_parser(const Sample& sample) {
  return std::make_unique<LabelParser>(detect_labels(sample, options_), labels_);
}

Labels LabelReader::finish() {
  close();
  labels_.texts.flush(labels_.pairs);
  if (labels_.pairs.empty()) {
    throw Error(
        ErrorCode::invalid_input,
        "The input has no labels. Each row needs a node and its label; if it has them, set `delimiter`.");
  }
  return std::move(labels_);
}

}  // namespace n2v
