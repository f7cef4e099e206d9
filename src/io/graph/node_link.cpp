// JSON graphs: { nodes, links } or { nodes, edges } as d3, networkx, graphology, Cytoscape and vis.js
// write them, or a bare array of edges or of Cytoscape's elements.
#include <algorithm>
#include <cmath>

#include "io/graph/parser.hpp"
#include "io/graph/property_graph.hpp"
#include "io/graph/weights.hpp"
#include "text/json.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

struct Member {
  std::string_view key;
  std::string_view json;
  bool nested;  // Within "data" or "attributes".
};
using Members = std::vector<Member>;
using Keys = std::initializer_list<std::string_view>;

// Removes and returns the member with the earliest of `keys`. An object's own members come before nested
// ones.
Member take(Members& members, Keys keys) {
  for (const bool nested : {false, true}) {
    for (const std::string_view key : keys) {
      const auto found = std::ranges::find_if(members, [&](const Member& member) {
        return member.key == key && member.nested == nested && member.json != "null";
      });
      if (found == members.end()) continue;
      const Member taken = *found;
      members.erase(found);
      return taken;
    }
  }
  return {};
}

class NodeLinkParser final : public Parser {
 public:
  NodeLinkParser(const ReaderOptions& options, GraphBuilder& builder)
      : options_(options),
        builder_(builder),
        graph_(options, builder),
        walker_({[this](std::string_view key) { return wants_elements(key); },
                 [this](std::string_view key, const Record& value, bool element) {
                   element ? read_element(key, value) : read_setting(key, value.text);
                 }}) {}

  void append(std::string_view chunk) override { walker_.append(chunk); }

  // As `read_edge` would read each.
  void append_edges(const PackedEdges& packed) override {
    using enum PackedEdges::Form;
    numeric_ends_ = numeric_ends_ && packed.numeric_ids;
    const char* next = packed.ids.data();
    const auto take_id = [&] {
      const char* first = next;
      while (*next != '\0') ++next;
      return std::string_view(first, next++);
    };
    for (std::size_t edge = 0; edge < packed.forms.size(); ++edge) {
      const auto form = static_cast<PackedEdges::Form>(packed.forms[edge]);
      const std::string_view source = take_id();
      const std::string_view target = take_id();
      const auto weight =
          std::isnan(packed.weights[edge]) ? std::nullopt : std::optional(packed.weights[edge]);
      if (bare_ && form == list) {
        has_weights_ = has_weights_ || weight;
        builder_.add_edge(source, target, weight);
      } else {
        using enum PropertyGraph::Direction;
        has_unstated_ = has_unstated_ || form != undirected_object;
        graph_.add_ends(source, target, form == undirected_object ? undirected : unstated);
        if (weight) graph_.set_weight(packed.weight_name, *weight);
      }
    }
    edges_ += packed.forms.size();
  }

  void close() override {
    walker_.close();
    if (!has_edges_ && !options_.nodes_only) {
      throw Error(ErrorCode::invalid_input,
                  "The JSON has no edges: it needs an array called \"links\" or \"edges\".");
    }
    using enum PropertyGraph::Naming;
    graph_.close(directed_ || (is_mixed_ && has_unstated_), !numeric_ends_ ? id
                                                            : named_by_id_ ? id_else_position
                                                                           : position);
    if (options_.weighted == true && !has_weights_ && builder_.report.columns.empty() && edges_ > 0) {
      throw Error(ErrorCode::invalid_input, "`weighted` is true, but no edge has a weight.");
    }
  }

 private:
  bool wants_elements(std::string_view key) {
    bare_ = bare_ || key.empty();
    const bool edges = key.empty() || key == "links" || key == "edges" || key == "elements";
    has_edges_ = has_edges_ || edges;
    return edges || key == "nodes";
  }

  void read_setting(std::string_view key, std::string_view json) {
    directed_ =
        directed_ || (key == "directed" && json == "true") || (key == "type" && json == "\"directed\"");
    is_mixed_ = is_mixed_ || (key == "type" && json == "\"mixed\"");
    if ((key == "multi" || key == "multigraph") && json == "true") builder_.say_multigraph();
  }

  [[noreturn]] void fail(const Record& value, std::string_view problem) const {
    const std::string subject = concat(
        {in_node_ ? "Node " : "Edge ", std::to_string(in_node_ ? graph_.node_count() + 1 : edges_ + 1)});
    std::string text(value.text.substr(0, 400));
    std::erase_if(text, is_line_end);
    const std::string where =
        options_.from_objects ? "" : concat({", on line ", std::to_string(value.line), ","});
    throw Error(ErrorCode::invalid_input, concat({subject, where, " ", problem, ": ", excerpt(text), "."}),
                line_of(value));
  }

  [[nodiscard]] std::uint64_t line_of(const Record& value) const {
    return options_.from_objects ? 0 : value.line;
  }

  // An object's members, with those of its "data" or "attributes". An array is a source, a target, and a
  // weight or attributes.
  void gather(const Record& value, Members& members) const {
    members.clear();
    const bool listed = value.text[0] == '[';
    std::size_t position = 0;
    const bool valid = for_each_member(value.text, [&](std::string_view key, std::string_view json) {
      if (json[0] == '{' && (listed ? position >= 2 : key == "data" || key == "attributes")) {
        for_each_member(json, [&](std::string_view name, std::string_view inner) {
          members.push_back({name, inner, true});
        });
      } else if (listed && position == 3) {
        fail(value, "has more than a source, a target and a weight");
      } else {
        members.push_back({listed ? std::array{"source", "target", "weight"}[position++] : key, json, false});
      }
    });
    if (!valid) fail(value, "is not a valid JSON object or array");
  }

  // d3's simulation replaces each end with its node, hence the objects.
  [[nodiscard]] std::string id_in(const Record& value, std::string_view json, std::string_view role) const {
    if (json.starts_with('{')) {
      Members members;
      gather({{}, json, value.line}, members);
      json = take(members, {"id", "key", "name", "label", "index"}).json;
    }
    const auto id = json_text(json);
    if (!id) fail(value, "has an id with a NUL or a broken character");
    if (id->empty()) fail(value, concat({"has no ", role}));
    return *id;
  }

  // The members that are left, but for objects. Lists stay JSON.
  PropertyGraph::Attributes attributes() {
    attributes_.clear();
    for (const auto& [key, json, nested] : members_) {
      if (json[0] == '{') continue;
      const bool escaped = key.find('\\') != std::string_view::npos;
      attributes_.push_back({escaped ? json_text(concat({"\"", key, "\""})).value_or("") : std::string(key),
                             json[0] == '[' ? std::string(json) : json_text(json).value_or("")});
    }
    return attributes_;
  }

  void read_element(std::string_view key, const Record& value) {
    in_node_ = key == "nodes";
    if (in_node_ && value.text[0] != '{') return graph_.add_node(id_in(value, value.text, "id"), {});
    gather(value, members_);
    // Cytoscape lists nodes and edges together, each with its "data".
    if (key == "elements" || (key.empty() && value.text[0] == '{' && !options_.column(Role::source))) {
      const auto has = [&](std::string_view name) {
        return std::ranges::count(members_, name, &Member::key) > 0;
      };
      const bool wrapped = key == "elements" || std::ranges::any_of(members_, &Member::nested);
      const std::string_view group = wrapped ? take(members_, {"group"}).json : "";
      in_node_ = group == "\"nodes\"" ||
                 (wrapped && group != "\"edges\"" && has("id") && !has("target") && !has("to"));
      if (!group.empty() && group != "\"nodes\"" && group != "\"edges\"")
        members_.push_back({"group", group, true});
    }
    in_node_ =
        in_node_ || (options_.nodes_only && key.empty() && std::ranges::none_of(members_, &Member::nested));
    in_node_ ? read_node(value) : read_edge(value);
  }

  void read_node(const Record& value) {
    const auto& choice = options_.column(Role::node);
    Member id = take(members_, {choice ? std::string_view(choice->name) : "id", "id", "key"});
    if (id.json.empty()) id = take(members_, {"name", "label"});
    named_by_id_ = named_by_id_ && id.key != "name" && id.key != "label";
    graph_.add_node(id.json.empty() ? std::to_string(graph_.node_count()) : id_in(value, id.json, "id"),
                    attributes());
  }

  std::string_view take_end(Role role, Keys usual) {
    const auto& choice = options_.column(role);
    const bool own = choice && choice->name != *usual.begin();
    const Member end = own ? take(members_, {choice->name}) : take(members_, usual);
    numeric_ends_ = numeric_ends_ && !end.json.empty() && is_digit(end.json[0]);
    return end.json;
  }

  void read_edge(const Record& value) {
    const std::string_view source_json = take_end(Role::source, {"source", "from", "src"});
    const std::string_view target_json = take_end(Role::target, {"target", "to", "dst"});
    const std::string source = id_in(value, source_json, "source");
    const std::string target = id_in(value, target_json, "target");
    if (bare_ && source_json.starts_with('[') != target_json.starts_with('['))
      fail(value, "has a list in place of a node");
    const bool listed = value.text[0] == '[';
    if (edges_ == 0 && listed && !builder_.report.header &&
        options_.header.value_or(plain_name(source) == "source" && plain_name(target) == "target")) {
      builder_.report.header = true;
      return;
    }
    if (bare_ && listed && (members_.empty() || !members_[0].nested)) {
      add_plain_edge(value, source, target);
    } else {
      using enum PropertyGraph::Direction;
      const bool mutual = take(members_, {"undirected"}).json == "true";
      const bool arrow = take(members_, {"directed"}).json == "true";
      has_unstated_ = has_unstated_ || !mutual;
      graph_.add_edge(source, target,
                      mutual  ? undirected
                      : arrow ? directed
                              : unstated,
                      attributes(), line_of(value));
    }
    ++edges_;
  }

  // [source, target, weight?] leaves nothing to decide, so it need not wait in memory.
  void add_plain_edge(const Record& value, const std::string& source, const std::string& target) {
    std::optional<double> weight;
    if (!members_.empty() && options_.weighted != false &&
        !(options_.weighted && members_[0].json == "null")) {
      weight = parse_number(json_text(members_[0].json).value_or(""));
      if (const char* fault = weight_fault(weight, options_)) {
        refuse_weight(
            weight, options_,
            concat({"Edge ", std::to_string(edges_ + 1), " has ", fault, ": ", excerpt(value.text), "."}),
            line_of(value));
      }
      has_weights_ = true;
    }
    if (edges_ < Report::previewed_rows) {
      builder_.report.preview.push_back({source, target});
      if (weight) builder_.report.preview.back().emplace_back(members_[0].json);
    }
    builder_.add_edge(source, target, weight);
  }

  const ReaderOptions& options_;
  GraphBuilder& builder_;
  PropertyGraph graph_;
  JsonWalker walker_;
  Members members_;
  std::vector<PropertyGraph::Attribute> attributes_;
  std::uint64_t edges_ = 0;
  bool bare_ = false;
  bool directed_ = false;
  bool is_mixed_ = false;  // graphology's default, in which an edge is directed unless it says otherwise.
  bool has_unstated_ = false;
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
