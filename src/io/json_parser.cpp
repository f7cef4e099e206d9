// JSON, as tables: a graph's { nodes, links } as d3, networkx, graphology, Cytoscape and vis.js write it, an
// array or lines of rows, an object of columns, or an object with a member for each node.
#include <algorithm>

#include "io/graph/property_graph.hpp"
#include "io/plan/edges.hpp"
#include "text/json.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

struct Member {
  std::string_view key;
  std::string_view json;
  bool nested = false;  // Within "data" or "attributes".
};
using Members = std::vector<Member>;

Members members_of(std::string_view json) {
  Members members;
  for_each_member(json,
                  [&](std::string_view key, std::string_view value) { members.push_back({key, value}); });
  return members;
}

// Removes and returns the member with the earliest of `keys`. An object's own members come before nested
// ones.
Member take_member(Members& members, std::initializer_list<std::string_view> keys) {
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

bool is_graph_key(std::string_view key) { return is_one_of(key, "nodes links edges elements"); }

// Whether JSON is an array of a table's rows, as opposed to one of [source, target, weight?].
bool holds_rows(std::string_view json) {
  json.remove_prefix(std::min(json.find_first_not_of(" \t\r\n", 1), json.size()));
  const Members first = members_of(json);
  if (!json.starts_with('[') || first.size() < 3) return false;
  const auto is_nested = [](const Member& cell) { return cell.json[0] == '[' || cell.json[0] == '{'; };
  const bool word_third = first[2].json[0] == '"' && !is_number(json_text(first[2].json).value_or(""));
  const bool square =
      json.size() < 400 && std::ranges::count(json, '[') == 3 && json.find('"') == std::string_view::npos;
  return std::ranges::none_of(first, is_nested) && (first.size() > 3 || word_third || square);
}

class JsonParser final : public Parser {
 public:
  JsonParser(std::string_view start, const ReaderOptions& options, GraphBuilder& builder)
      : options_(options),
        builder_(builder),
        graph_(options, builder),
        walker_({[this](std::string_view key, std::string_view text, std::size_t depth) {
                   return plan(key, text, depth);
                 },
                 [this](std::string_view key, const Record& value, bool element) {
                   element ? read_element(key, value) : read_member(key, value.text);
                 }}) {
    start.remove_prefix(std::min(start.find_first_of("[{"), start.size()));
    const auto& source = options.column(Role::source);
    by_position_ = options.format != Format::node_link && start.starts_with('[') &&
                   (!wants_graph() || options.format || (source && source->position) || holds_rows(start));
    if (is_json_lines(start)) walker_.expect_lines();
    for (const char* key : {"\"nodes\"", "\"links\"", "\"edges\"", "\"elements\""})
      may_be_graph_ = may_be_graph_ || start.find(key) != std::string_view::npos;
  }

  void append(std::string_view chunk) override { walker_.append(chunk); }

  void append_edges(const PackedEdges& packed) override {
    HeldRows& edges = graph_.edges;
    const std::array ends{edges.column("source"), edges.column("target")};
    const std::size_t weights = packed.weight_name.empty() ? 0 : edges.column(packed.weight_name);
    const char* at = packed.ids.data();
    for (const double weight : packed.weights) {
      for (const std::size_t column : ends) {
        const char* first = at;
        while (*at != '\0') ++at;
        edges.set(column, {first, at++});
      }
      if (weight != 0) edges.set(weights, "1");
      edges.end_row(0, weight);
    }
    has_unstated_ = true;
  }

  void close() override {
    if (!options_.partial) walker_.close();
    if (!is_document_ && graph_.edges.size() == 0) read_members();
    if (is_mixed_ && has_unstated_) builder_.say_directed();
    if (!has_positions_ && options_.format.value_or(Format::node_link) != Format::node_link &&
        options_.format != Format::edge_list)
      throw Error(ErrorCode::invalid_option, "For JSON, `format` applies only to an array of arrays.");
    if (!is_document_ && (has_positions_ || !wants_graph())) return read_rows();
    if (wants_graph() && graph_.edges.size() == 0 && !has_edges_) {
      throw Error(ErrorCode::invalid_input,
                  "The JSON has no edges: it needs an array called \"links\" or \"edges\".");
    }
    Table table = graph_.edges.table();
    table.of_graph = is_document_ || has_lists_;
    using enum PropertyGraph::Naming;
    graph_.close(std::move(table), !numeric_ends_ ? id : named_by_id_ ? id_else_position : position);
    builder_.report.header = has_header_;
  }

  void review(NamedGraph& read) const override { rows_ ? rows_->review(read) : graph_.review(read); }

 private:
  [[nodiscard]] bool wants_graph() const { return options_.content == Content::graph; }

  JsonWalker::Visit plan(std::string_view key, std::string_view text, std::size_t depth) {
    using enum JsonWalker::Visit;
    if (text[0] == '{') return depth == 0 || may_be_graph_ ? parts : whole;
    has_edges_ = has_edges_ || depth == 0 || (is_graph_key(key) && key != "nodes");
    is_document_ = is_document_ || is_graph_key(key);
    if (depth == 0 || is_graph_key(key)) return elements;
    if (may_be_graph_) return parts;
    // Services wrap their records, as in { "data": [{ … }] }.
    if (text.find_first_not_of("[ \t\r\n") != text.find('{') || text.find('{') == std::string_view::npos)
      return whole;
    if (graph_.edges.size() == 0) return elements;
    throw Error(ErrorCode::invalid_input, concat({"The JSON has several lists of records, such as ",
                                                  excerpt(key), ". Pass one of them."}));
  }

  void read_member(std::string_view key, std::string_view json) {
    if ((key == "directed" && json == "true") || (key == "type" && json == "\"directed\""))
      builder_.say_directed();
    is_mixed_ = is_mixed_ || (key == "type" && json == "\"mixed\"");
    if ((key == "multi" || key == "multigraph") && json == "true") builder_.say_multigraph();
    if (!is_document_) top_.emplace_back(key, json);
  }

  [[noreturn]] void fail(const Record& value, std::string_view problem) const {
    const HeldRows& rows = in_node_ ? graph_.nodes : graph_.edges;
    Record{{},
           value.text,
           line_of(value),
           in_node_        ? "Node"
           : wants_graph() ? "Edge"
                           : "Row",
           rows.size() + 1}
        .fail(problem);
  }

  [[nodiscard]] std::uint64_t line_of(const Record& value) const {
    return options_.from_objects ? 0 : value.line;
  }

  // Lists and objects stay JSON.
  void set(HeldRows& rows, std::size_t column, std::string_view json, const Record& value) const {
    if (json.size() > 1 && json[0] == '"' && json.find('\\') == std::string_view::npos)
      return rows.set(column, json.substr(1, json.size() - 2));
    if (!json.starts_with('"')) return rows.set(column, json);
    const auto text = json_text(json);
    if (!text) fail(value, "has a text with a NUL or a broken character");
    rows.set(column, *text);
  }

  void set_members(HeldRows& rows, const Record& value) const {
    for (const bool nested : {false, true}) {
      for (const Member& member : members_) {
        if (member.key.empty() || member.nested != nested) continue;
        const bool escaped = member.key.find('\\') != std::string_view::npos;
        set(rows,
            rows.column(escaped ? json_text(concat({"\"", member.key, "\""})).value_or("?") : member.key),
            member.json, value);
      }
    }
    rows.end_row(line_of(value));
  }

  // An object's members, with those of its "data" or "attributes". An array is a source, a target, and a
  // weight or attributes.
  void gather(const Record& value) {
    members_.clear();
    const bool listed = value.text[0] == '[';
    std::size_t position = 0;
    const bool valid = for_each_member(value.text, [&](std::string_view key, std::string_view json) {
      if (json[0] == '{' && (listed ? position >= 2 : key == "data" || key == "attributes")) {
        for (const Member& inner : members_of(json)) members_.push_back({inner.key, inner.json, true});
      } else if (listed && position == 3) {
        fail(value, "has more than a source, a target and a weight");
      } else {
        members_.push_back({listed ? std::array{"source", "target", "weight"}[position++] : key, json});
      }
    });
    if (!valid) fail(value, "is not a valid JSON object or array");
  }

  // d3's simulation replaces each end with its node, hence the objects.
  void set_id(HeldRows& rows, std::size_t column, std::string_view json, const Record& value) const {
    if (json.starts_with('{')) {
      Members members = members_of(json);
      json = take_member(members, {"id", "key", "name", "label", "index"}).json;
    }
    if (json.starts_with('[')) return rows.set(column, json_text(json).value_or(""));
    if (in_node_ && (json == "\"\"" || json == "null" || json.empty())) fail(value, "has no id");
    set(rows, column, json, value);
  }

  void read_element(std::string_view key, const Record& value) {
    in_node_ = key == "nodes";
    if (in_node_ && value.text[0] != '{') {
      set_id(graph_.nodes, 0, value.text, value);
      return graph_.nodes.end_row(line_of(value));
    }
    if (by_position_ && (has_positions_ || value.text[0] == '[')) return read_positions(value);
    gather(value);
    // Cytoscape lists nodes and edges together, each with its "data".
    const bool wrapped = key == "elements" || (key.empty() && value.text[0] == '{' &&
                                               std::ranges::any_of(members_, &Member::nested));
    if (wrapped) {
      const auto has = [&](std::string_view name) {
        return std::ranges::count(members_, name, &Member::key) > 0;
      };
      const std::string_view group = take_member(members_, {"group"}).json;
      in_node_ = group == "\"nodes\"" ||
                 (group != "\"edges\"" && (has("id") || !wants_graph()) && !has("target") && !has("to"));
      if (!group.empty() && group != "\"nodes\"" && group != "\"edges\"")
        members_.push_back({"group", group, true});
      is_document_ = is_document_ || in_node_;
    }
    if (in_node_) return read_node(value);
    wants_graph() ? read_edge(value) : set_members(graph_.edges, value);
  }

  void read_positions(const Record& value) {
    has_positions_ = true;
    std::size_t column = 0;
    const bool valid =
        value.text[0] == '[' && for_each_member(value.text, [&](std::string_view, std::string_view json) {
          const bool flag = wants_graph() && (json == "true" || json == "false");
          set(graph_.edges, column++,
              json == "null" ? ""
              : flag         ? (json == "true" ? "1" : "0")
                             : json,
              value);
        });
    if (!valid) fail(value, "is not an array, as the rows before it are");
    graph_.edges.end_row(graph_.edges.size() + 1);
  }

  void read_node(const Record& value) {
    const auto& choice = options_.column(Role::node);
    Member id = take_member(members_, {choice ? std::string_view(choice->name) : "id", "id", "key"});
    if (id.json.empty()) id = take_member(members_, {"name", "label"});
    named_by_id_ = named_by_id_ && id.key != "name" && id.key != "label";
    set_id(graph_.nodes, 0, id.json.empty() ? std::to_string(graph_.nodes.size()) : id.json, value);
    // A second id is an attribute like any other, which the column of ids must not hide.
    for (Member& member : members_) member.key = member.key == "id" ? "id " : member.key;
    set_members(graph_.nodes, value);
  }

  void read_edge(const Record& value) {
    HeldRows& edges = graph_.edges;
    const bool listed = value.text[0] == '[';
    has_lists_ = has_lists_ || listed;
    if (listed && edges.size() == 0 && !has_header_ && members_.size() > 1 &&
        options_.header.value_or(plain_name(members_[0].json) == "source" &&
                                 plain_name(members_[1].json) == "target")) {
      has_header_ = true;
      return;
    }
    for (const std::string_view end : {"source", "target"}) {
      const auto& choice = options_.column(end == "source" ? Role::source : Role::target);
      const Member found = choice && choice->name != end ? take_member(members_, {choice->name})
                           : !is_document_               ? take_member(members_, {end})
                           : end == "source"             ? take_member(members_, {end, "from", "src"})
                                                         : take_member(members_, {end, "to", "dst"});
      if (found.json.empty() && !listed && !is_document_) continue;
      numeric_ends_ = numeric_ends_ && !found.json.empty() && is_digit(found.json[0]);
      set_id(edges, edges.column(choice && !choice->name.empty() ? choice->name : end), found.json, value);
    }
    const bool mutual = take_member(members_, {"undirected"}).json == "true";
    if (mutual) edges.set(edges.column("directed"), "0");
    has_unstated_ = has_unstated_ || !mutual;
    std::erase_if(members_, [&](const Member& member) {
      return member.json == "null" && (member.key != "weight" || !(is_document_ || listed));
    });
    set_members(edges, value);
  }

  // An object that is no graph's document has columns, or else a member for each node.
  void read_members() {
    Members top;
    std::vector<std::string> keys;
    for (const auto& [key, json] : top_) {
      top.push_back({key, json});
      keys.push_back(key);
    }
    const Record place{{}, top.empty() ? "" : top[0].json};
    if (const Members index = members_of(take_member(top, {"edge_index"}).json);
        index.size() == 2 && wants_graph()) {
      const auto count = parse_number(take_member(top, {"num_nodes"}).json).value_or(0);
      if (count > IdTable::most_ids)
        throw Error(ErrorCode::too_large, "The input is past the limit of 16 million nodes.");
      for (Node node = 0; node < count; ++node) {
        graph_.nodes.set(0, std::to_string(node));
        graph_.nodes.end_row(0);
      }
      top = {{"source", index[0].json},
             {"target", index[1].json},
             {"weight", take_member(top, {"edge_weight"}).json}};
      if (top[2].json.empty()) top.pop_back();
      is_document_ = true;
    }
    const auto is_column = [](const Member& member) {
      return member.json[0] == '[' || member.json[0] == '{';
    };
    const bool keyed = std::ranges::any_of(keys, [](const std::string& key) { return node_rank(key) > 2; });
    if (!top.empty() && std::ranges::all_of(top, is_column) &&
        (is_document_ || keyed || (keys.size() <= Table::most_judged && names_edges(keys))))
      return read_columns(top, place);
    for (const Member& node : wants_graph() ? Members{} : top) {
      members_ = node.json[0] == '{' ? members_of(node.json) : Members{{"features", node.json}};
      set(graph_.edges, graph_.edges.column("node"), concat({"\"", node.key, "\""}), place);
      set_members(graph_.edges, {{}, node.json});
    }
  }

  void read_columns(const Members& top, const Record& place) {
    std::vector<Members> columns;
    for (const Member& column : top) {
      if (columns.emplace_back(members_of(column.json)).size() == columns[0].size()) continue;
      throw Error(ErrorCode::invalid_input, concat({"The JSON's columns ", excerpt(top[0].key), " and ",
                                                    excerpt(column.key), " differ in length."}));
    }
    for (std::size_t row = 0; row < columns[0].size(); ++row) {
      members_.clear();
      for (std::size_t column = 0; column < top.size(); ++column)
        members_.push_back({top[column].key, columns[column][row].json});
      set_members(graph_.edges, place);
    }
  }

  void read_rows() {
    if (has_positions_) builder_.report.format = options_.format.value_or(Format::edge_list);
    const Table table = graph_.edges.table();
    rows_ = table_parser(table, graph_.edges.size() == table.rows.size(), options_, builder_);
    graph_.edges.for_each(
        [&](const Record& record) {
          if (!has_positions_ || record.line >= rows_->first_line()) rows_->take(record);
        },
        true);
    rows_->close();
    builder_.report.delimiter.reset();
  }

  const ReaderOptions& options_;
  GraphBuilder& builder_;
  PropertyGraph graph_;  // Rows that are not a graph's nodes are held as its edges.
  JsonWalker walker_;
  std::unique_ptr<RowParser> rows_;
  Members members_;
  std::vector<std::pair<std::string, std::string>> top_;
  bool may_be_graph_ = false;
  bool is_document_ = false;    // It has a graph's lists by name.
  bool by_position_ = false;    // Arrays are a table's rows,
  bool has_positions_ = false;  // and there are some.
  bool has_lists_ = false;      // Some edge is [source, target, weight?].
  bool is_mixed_ = false;  // graphology's default, in which an edge is directed unless it says otherwise.
  bool has_unstated_ = false;
  bool has_edges_ = false;
  bool has_header_ = false;
  bool in_node_ = false;
  bool named_by_id_ = true;
  bool numeric_ends_ = true;
};

}  // namespace

std::unique_ptr<Parser> json_parser(std::string_view start, const ReaderOptions& options,
                                    GraphBuilder& builder) {
  return std::make_unique<JsonParser>(start, options, builder);
}

}  // namespace n2v
