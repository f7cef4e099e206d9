// Pajek: "*Vertices n", a line for each vertex that has a label, then sections of arcs and edges.
#include "io/graph/parser.hpp"
#include "io/graph/property_graph.hpp"
#include "text/text.hpp"
#include "text/values.hpp"

namespace n2v {
namespace {

class PajekParser final : public RowParser {
 public:
  PajekParser(const Table& table, const ReaderOptions& options, GraphBuilder& builder)
      : RowParser(table), graph_(options, builder) {
    for (const char* name : {"source", "target", "directed"}) graph_.edges.column(name);
  }

  void close() override {
    RowParser::close();
    for (std::uint32_t number = 1; number <= vertices_; ++number) {
      HeldRows& nodes = graph_.nodes;
      nodes.set(0, std::to_string(number));
      if (number <= labels_.size()) nodes.set(nodes.column("label"), labels_[number - 1]);
      if (first_mode_ > 0) nodes.set(nodes.column("kind"), number <= first_mode_ ? "1" : "2");
      nodes.end_row(0);
    }
    graph_.close(graph_table(graph_.edges), PropertyGraph::Naming::label);
  }

 private:
  enum class Section { other, vertices, pairs, lists, matrix };

  // A file may leave out "*Vertices".
  [[nodiscard]] std::uint32_t last_vertex() const { return vertices_ > 0 ? vertices_ : IdTable::most_ids; }

  void begin_section(const Record& record, std::size_t width) {
    const std::string name = lower_case(record.fields[0]);
    // A project file also has partitions and vectors, which have "*Vertices" lines of their own.
    in_project_ = (in_project_ && name != "*network") ||
                  is_one_of(name, "*partition *vector *permutation *cluster *hierarchy");
    if (name == "*network" && vertices_ > 0)
      record.fail("starts a second network", "Save each in a file of its own.");
    section_ = Section::other;
    if (in_project_ || name == "*network") return;
    if (name == "*vertices") {
      vertices_ = declared_count(record, 1, IdTable::most_ids);
      first_mode_ = width > 2 ? parse_whole(record.fields[2], 1, vertices_).value_or(0) : 0;
      section_ = Section::vertices;
      return;
    }
    if (!is_one_of(name, "*arcs *edges *arcslist *edgeslist *matrix"))
      record.fail("starts a section that Pajek networks do not have");
    section_ = name == "*matrix" ? Section::matrix : name.ends_with("list") ? Section::lists : Section::pairs;
    directed_ = !name.starts_with("*edges") && (name != "*matrix" || first_mode_ == 0);
    // *Arcs :2 "likes"
    relation_ = width > 1 && record.fields[1].starts_with(':') ? record.fields[width > 2 ? 2 : 1] : "";
    if (relation_.starts_with(':')) relation_.erase(0, 1);
    cells_ = 0;
  }

  // networkx writes a quote in a label as \", and Pajek as &#34;.
  static std::string label_in(const Record& record) {
    std::string label(record.fields[1]);
    const std::size_t open = record.text.find('"');
    if (record.text.find("\\\"") != std::string_view::npos &&
        (label.starts_with('"') || label.ends_with('\\'))) {
      label.clear();
      for (std::size_t at = open + 1; at < record.text.size() && record.text[at] != '"'; ++at) {
        at += record.text.substr(at, 2) == "\\\"";
        label += record.text[at];
      }
    }
    return without_entities(label);
  }

  void add_edge(const std::string& source, const std::string& target, std::string_view weight,
                const Record& record) {
    HeldRows& edges = graph_.edges;
    edges.set(0, source);
    edges.set(1, target);
    edges.set(2, directed_ ? "1" : "0");
    if (!weight.empty()) edges.set(edges.column("weight"), weight);
    if (!relation_.empty()) edges.set(edges.column("relation"), relation_);
    edges.end_row(record.line);
  }

  // A row of the matrix may be wrapped over several lines.
  void add_cell(std::string_view value, const Record& record) {
    const std::uint32_t columns = vertices_ - first_mode_;
    if (cells_ >= std::uint64_t{columns} * (first_mode_ > 0 ? first_mode_ : vertices_))
      record.fail("is past the end of the matrix");
    if (parse_number(value) != 0)
      add_edge(std::to_string(cells_ / columns + 1), std::to_string(first_mode_ + cells_ % columns + 1),
               value, record);
    ++cells_;
  }

  void add_row(const Record& record, std::size_t width) override {
    const auto& fields = record.fields;
    if (fields[0].starts_with('*')) return begin_section(record, width);
    if (section_ == Section::other) return;
    if (section_ == Section::matrix) {
      for (const std::string_view value : fields) add_cell(value, record);
      return;
    }
    const std::string vertex = numbered_node(record, 0, last_vertex());
    if (section_ == Section::vertices) {
      const std::uint32_t number = parse_whole(vertex).value_or(1);
      if (labels_.size() < number) labels_.resize(number);
      if (width > 1) labels_[number - 1] = label_in(record);
    } else if (section_ == Section::pairs) {
      // What follows the weight, or stands in its place, says how to draw the edge.
      add_edge(vertex, numbered_node(record, 1, last_vertex()),
               width > 2 && is_number(fields[2]) ? fields[2] : "", record);
    } else {
      for (std::size_t column = 1; column < width; ++column)
        add_edge(vertex, numbered_node(record, column, last_vertex()), "", record);
    }
  }

  PropertyGraph graph_;
  Section section_ = Section::other;
  bool directed_ = false;
  std::vector<std::string> labels_;
  std::string relation_;
  std::uint32_t vertices_ = 0;
  std::uint32_t first_mode_ = 0;  // In a two-mode network, the vertices up to this one are of one kind.
  std::uint64_t cells_ = 0;
  bool in_project_ = false;
};

}  // namespace

std::unique_ptr<RowParser> pajek_parser(const Table& table, const ReaderOptions& options,
                                        GraphBuilder& builder) {
  return std::make_unique<PajekParser>(table, options, builder);
}

}  // namespace n2v
