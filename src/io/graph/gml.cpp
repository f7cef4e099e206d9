// GML: nested lists of keys and values, as in graph [ node [ id 1 label "a" ] edge [ source 1 target 2 ] ].
#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <utility>

#include "io/graph/parser.hpp"
#include "io/graph/property_graph.hpp"
#include "text/text.hpp"
#include "text/values.hpp"

namespace n2v {
namespace {

constexpr std::size_t deepest = 200;

// The length of the word, string, bracket or comment that `text` starts with, or npos if it may go on.
std::size_t token_length(std::string_view text) {
  if (text[0] == '[' || text[0] == ']') return 1;
  if (text[0] == '#') return text.find_first_of("\r\n");
  if (text[0] != '"') return text.find_first_of(" \t\r\n[]");
  const std::size_t end = text.find('"', 1);
  return end == std::string_view::npos ? std::string_view::npos : end + 1;
}

class GmlParser final : public Parser {
 public:
  GmlParser(const ReaderOptions& options, GraphBuilder& builder)
      : builder_(builder), graph_(options, builder) {
    graph_.edges.column("source");
    graph_.edges.column("target");
  }

  void append(std::string_view chunk) override {
    buffer_ += chunk;
    if (buffer_.size() < awaited_) return;
    std::string_view rest = buffer_;
    for (;;) {
      const std::string_view space(rest.begin(), std::ranges::find_if_not(rest, is_space));
      const std::size_t length =
          space.size() == rest.size() ? std::string_view::npos : token_length(rest.substr(space.size()));
      if (std::min(length, rest.size()) > RecordSplitter::longest_record)
        Record{{}, rest, line_}.fail("starts a value that is longer than the limit of 16 MB", {},
                                     ErrorCode::too_large);
      if (length == std::string_view::npos) break;
      line_ += count_line_breaks(space);
      const std::string_view token = rest.substr(space.size(), length);
      if (token[0] != '#') take(token, {{}, rest.substr(space.size()), line_});
      line_ += count_line_breaks(token);
      rest.remove_prefix(space.size() + length);
    }
    buffer_.erase(0, buffer_.size() - rest.size());
    awaited_ = std::min(2 * buffer_.size(), RecordSplitter::longest_record);
  }

  void close() override {
    awaited_ = 0;
    append("\n");
    if (depth_ > 0 || !key_.empty() || !std::ranges::all_of(buffer_, is_space)) {
      throw Error(
          ErrorCode::invalid_input,
          concat({"The GML ends too early, on line ", std::to_string(line_), ". The file may be cut short."}),
          line_);
    }
    graph_.close(graph_table(graph_.edges), PropertyGraph::Naming::label);
  }

 private:
  void take(std::string_view token, const Record& place) {
    if (key_.empty() && token == "]" && depth_ > 0) {
      if (--depth_ == 1 && in_graph_) add_element();
    } else if (key_.empty()) {
      if (token == "[" || token == "]" || token[0] == '"' || is_digit(token[0]))
        place.fail("is not valid GML from here on");
      key_ = token;
    } else if (token == "]") {
      place.fail(concat({"gives ", excerpt(key_), " no value"}));
    } else if (token == "[") {
      open_list(std::exchange(key_, {}), place);
    } else {
      std::string value =
          token[0] == '"' ? without_entities(token.substr(1, token.size() - 2)) : std::string(token);
      if (depth_ == 1 && in_graph_ && value == "1") {
        if (key_ == "directed") builder_.say_directed();
        if (key_ == "multigraph") builder_.say_multigraph();
      }
      if (depth_ == 2 && !value.empty()) attributes_[key_].push_back(std::move(value));
      key_.clear();
    }
  }

  void open_list(std::string key, const Record& place) {
    if (++depth_ > deepest) place.fail("nests lists deeper than the limit of 200", {}, ErrorCode::too_large);
    if (depth_ == 1) {
      in_graph_ = key == "graph";
      if (in_graph_ && std::exchange(has_graph_, true))
        place.fail("starts a second graph", "Save each in a file of its own.");
    } else if (depth_ == 2) {
      element_ = std::move(key);
      element_line_ = line_;
      attributes_.clear();
    }
  }

  // A key that comes again makes a list. networkx marks one that has a single value.
  static std::string as_cell(const std::vector<std::string>& values) {
    if (values.size() == 1) return values[0];
    std::string list;
    for (const std::string& value : values) {
      const std::string_view quote = value.find('"') == std::string::npos ? "\"" : "'";
      if (value != "_networkx_list_start") list += concat({list.empty() ? "" : ",", quote, value, quote});
    }
    return concat({"[", list, "]"});
  }

  void add_element() {
    const bool is_node = element_ == "node";
    if (!is_node && element_ != "edge") return;
    for (const char* name : {is_node ? "id" : "source", is_node ? "id" : "target"}) {
      if (attributes_.contains(name)) continue;
      throw Error(
          ErrorCode::invalid_input,
          concat({"The ", element_, " on line ", std::to_string(element_line_), " has no ", name, "."}),
          element_line_);
    }
    HeldRows& rows = is_node ? graph_.nodes : graph_.edges;
    for (const auto& [name, values] : attributes_) rows.set(rows.column(name), as_cell(values));
    rows.end_row(element_line_);
  }

  GraphBuilder& builder_;
  PropertyGraph graph_;
  std::string buffer_;
  std::size_t awaited_ = 0;  // An unfinished token is tried again only once this much text is there.
  std::uint64_t line_ = 1;
  std::size_t depth_ = 0;
  std::string key_;  // Waits for its value.
  std::string element_;
  std::uint64_t element_line_ = 0;
  ankerl::unordered_dense::map<std::string, std::vector<std::string>> attributes_;
  bool in_graph_ = false;
  bool has_graph_ = false;
};

}  // namespace

std::unique_ptr<Parser> gml_parser(const ReaderOptions& options, GraphBuilder& builder) {
  return std::make_unique<GmlParser>(options, builder);
}

}  // namespace n2v
