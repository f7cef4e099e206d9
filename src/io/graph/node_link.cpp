// JSON graphs: { nodes, links } or { nodes, edges } as d3, networkx, graphology, Cytoscape and vis.js
// write them, or a bare array of edges.
#include <algorithm>
#include <array>
#include <deque>

#include "io/graph/parser.hpp"
#include "text/json.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

// The member that plays one role: of the keys that may, the earliest that is present.
struct Member {
  std::array<std::string_view, 4> keys;
  bool takes_null = false;
  std::string_view json{};
  std::size_t rank = keys.size();

  void offer(std::string_view key, std::string_view value) {
    const std::size_t at = std::ranges::find(keys, key) - keys.begin();
    if (key.empty() || at >= rank || (value == "null" && !takes_null)) return;
    rank = at;
    json = value;
  }
};

class NodeLinkParser final : public Parser {
 public:
  NodeLinkParser(const ReaderOptions& options, GraphBuilder& builder)
      : options_(options),
        builder_(builder),
        walker_({[this](std::string_view key) { return wants_elements(key); },
                 [this](std::string_view key, const Record& value, bool element) {
                   visit(key, value, element);
                 }}) {
    for (const ColumnChoice& choice : options.columns) {
      if (choice.position)
        throw Error(ErrorCode::invalid_option, "For JSON, `columns` must give names, not positions.");
    }
    builder.begin();
  }

  void append(std::string_view chunk) override { walker_.append(chunk); }

  void close() override {
    walker_.close();
    if (!has_edges_) {
      throw Error(ErrorCode::invalid_input,
                  "The JSON has no edges: it needs an array called \"links\" or \"edges\".");
    }
    if (options_.weighted == true && !has_weights_) {
      throw Error(ErrorCode::invalid_input, "`weighted` is true, but no edge has a weight.");
    }
    for (const std::string& id : nodes_) builder_.add_node(id);
    add_held_edges();
  }

 private:
  struct HeldEdge {
    Node source;
    Node target;
    double weight;  // Negative if it has none.
    bool mutual;
  };

  bool wants_elements(std::string_view key) {
    bare_ = bare_ || key.empty();
    const bool edges = key.empty() || key == "links" || key == "edges" || key == "elements";
    has_edges_ = has_edges_ || edges;
    return edges || key == "nodes";
  }

  void visit(std::string_view key, const Record& value, bool element) {
    if (!element) {
      const bool says_directed =
          key == "directed" ? value.text == "true" : key == "type" && value.text == "\"directed\"";
      if (says_directed) builder_.say_directed();
      is_mixed_ = is_mixed_ || (key == "type" && value.text == "\"mixed\"");
    } else if (key == "nodes" ||
               (key == "elements" && value.text.find("\"source\"") == std::string_view::npos)) {
      read_node(value);
    } else {
      read_edge(value);
    }
  }

  [[noreturn]] void fail(const Record& value, std::string_view problem) const {
    const std::string subject =
        concat({in_node_ ? "Node " : "Edge ", std::to_string(in_node_ ? nodes_.size() + 1 : edges_)});
    std::string text(value.text.substr(0, 400));
    std::erase_if(text, is_line_end);
    const std::string where =
        options_.from_objects ? "" : concat({", on line ", std::to_string(value.line), ","});
    throw Error(ErrorCode::invalid_input, concat({subject, where, " ", problem, ": ", excerpt(text), "."}),
                options_.from_objects ? 0 : value.line);
  }

  // Offers an object's members, and those of its "data" or "attributes", or an array's elements in order.
  void gather(const Record& value, std::span<Member> members) const {
    const auto offer = [&](std::string_view key, std::string_view json) {
      for (Member& member : members) member.offer(key, json);
    };
    std::size_t position = 0;
    const bool valid = for_each_member(value.text, [&](std::string_view key, std::string_view json) {
      const bool listed = value.text[0] == '[';
      if (json[0] == '{' && (listed ? position >= 2 : key == "data" || key == "attributes")) {
        for_each_member(json, offer);
      } else if (!listed) {
        offer(key, json);
      } else if (position == std::min<std::size_t>(members.size(), 3)) {
        fail(value, "has more than a source, a target and a weight");
      } else if (Member& member = members[position++]; json != "null" || member.takes_null) {
        member.json = json;
      }
    });
    if (!valid) fail(value, "is not a valid JSON object or array");
  }

  // d3's simulation replaces each end with its node, hence the objects.
  [[nodiscard]] std::string id_in(const Record& value, std::string_view json, std::string_view role) const {
    if (json.starts_with('{')) {
      std::array members{Member{{"id", "key", "name", "label"}}, Member{{"index"}}};
      gather({{}, json, value.line}, members);
      json = members[members[0].json.empty()].json;
    }
    const auto id = json_text(json);
    if (!id) fail(value, "has an id with a NUL or a broken character");
    if (id->empty()) fail(value, concat({"has no ", role}));
    return *id;
  }

  void read_node(const Record& value) {
    in_node_ = true;
    std::array members{Member{{"id", "key", "name", "label"}}};
    if (value.text[0] == '{')
      gather(value, members);
    else
      members[0].json = value.text;
    const bool named = !members[0].json.empty();
    nodes_.push_back(named ? id_in(value, members[0].json, "id") : std::to_string(nodes_.size()));
    named_by_id_ = named_by_id_ && (!named || members[0].rank < 2 || value.text[0] != '{');
    if (nodes_.size() > IdTable::most_ids)
      throw Error(ErrorCode::too_large, "The input is past the limit of 16 million nodes.");
    in_node_ = false;
  }

  void read_edge(const Record& value) {
    ++edges_;
    std::array members{Member{{"source", "from", "src"}}, Member{{"target", "to", "dst"}},
                       Member{{"weight", "value"}, options_.weighted != true}, Member{{"undirected"}}};
    if (!options_.columns.empty() && !options_.weighted) members[2].keys = {};
    for (std::size_t role = 0; role < options_.columns.size(); ++role)
      members[role].keys = {options_.columns[role].name};
    gather(value, members);
    const std::string source = id_in(value, members[0].json, "source");
    const std::string target = id_in(value, members[1].json, "target");

    if (bare_ && members[0].json.starts_with('[') != members[1].json.starts_with('[')) {
      fail(value, "has a list in place of a node");
    }
    if (edges_ == 1 && value.text[0] == '[' &&
        options_.header.value_or(plain_name(source) == "source" && plain_name(target) == "target")) {
      builder_.report.header = true;
      return;
    }

    std::optional<double> weight;
    if (!members[2].json.empty() && options_.weighted != false) {
      weight = parse_number(json_text(members[2].json).value_or(""));
      if (const char* fault = weight_fault(weight)) fail(value, concat({"has ", fault}));
      has_weights_ = true;
    }
    const bool mutual = members[3].json == "true";
    if (edges_ <= 5) {
      builder_.report.preview.push_back({source, target});
      if (weight) builder_.report.preview.back().emplace_back(members[2].json);
    }
    if (bare_) return builder_.add_edge(source, target, weight);
    for (const Member& end : std::span(members).first(2))
      numeric_ends_ = numeric_ends_ && is_digit(end.json[0]);
    held_.push_back({ends_.intern(source), ends_.intern(target), weight.value_or(-1), mutual});
  }

  // Numeric ends are positions in `nodes` if they all can be, unless they are all ids.
  [[nodiscard]] std::vector<std::string_view> resolve_ends() const {
    std::vector<std::string_view> as_ids;
    std::vector<std::string_view> as_positions;
    for (Node end = 0; end < ends_.size(); ++end) {
      as_ids.push_back(ends_[end]);
      const double position = numeric_ends_ ? parse_number(ends_[end]).value_or(-1) : -1;
      if (position >= 0 && position < static_cast<double>(nodes_.size())) {
        as_positions.push_back(nodes_[static_cast<std::size_t>(position)]);
      }
    }
    IdTable known;
    for (const std::string& id : nodes_) known.intern(id);
    const auto unknown = std::ranges::find_if(as_ids, [&](std::string_view id) { return !known.find(id); });
    if (as_positions.size() == as_ids.size() && (unknown != as_ids.end() || !named_by_id_)) {
      if (known.size() == nodes_.size()) return as_positions;
      throw Error(ErrorCode::ambiguous_input,
                  "Several nodes have one name. Give each node an \"id\" of its own.");
    }
    if (unknown != as_ids.end() && !nodes_.empty()) {
      builder_.report.warnings.push_back(
          concat({"Added nodes that edges name but \"nodes\" lacks, such as ", excerpt(*unknown), "."}));
    }
    return as_ids;
  }

  void add_held_edges() {
    const std::vector<std::string_view> ids = resolve_ends();
    for (const auto& [source, target, weight, mutual] : held_) {
      if (is_mixed_ && !mutual) builder_.say_directed();
      builder_.add_edge(ids[source], ids[target], weight < 0 ? std::nullopt : std::optional(weight), mutual);
    }
    held_ = {};
  }

  const ReaderOptions& options_;
  GraphBuilder& builder_;
  JsonWalker walker_;
  std::vector<std::string> nodes_;
  // Edges wait for the end of the document, since what their ends mean depends on the nodes.
  std::deque<HeldEdge> held_;
  IdTable ends_;
  std::uint64_t edges_ = 0;
  bool bare_ = false;
  bool is_mixed_ = false;  // graphology's default, in which an edge is directed unless it says otherwise.
  bool has_edges_ = false;
  bool has_weights_ = false;
  bool in_node_ = false;
  bool named_by_id_ = true;
  bool numeric_ends_ = true;
};

}  // namespace

std::unique_ptr<Parser> node_link_parser(const ReaderOptions& options, GraphBuilder& builder) {
  return std::make_unique<NodeLinkParser>(options, builder);
}

}  // namespace n2v
