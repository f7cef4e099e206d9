// Pajek: "*Vertices n", a line for each vertex that has a label, then sections of arcs and edges.
#include "io/graph/parser.hpp"
#include "io/graph/property_graph.hpp"
#include "text/text.hpp"

namespace n2v {
namespace {

class PajekParser final : public RowParser {
 public:
  PajekParser(const Table& table, const ReaderOptions& options, GraphBuilder& builder)
      : RowParser(table), graph_(options, builder) {}

  void close() override {
    RowParser::close();
    add_vertices(vertices_);
    graph_.close(false, PropertyGraph::Naming::label);
  }

 private:
  enum class Section { other, vertices, pairs, lists, matrix };
  using Direction = PropertyGraph::Direction;

  void begin_section(const Record& record, std::size_t width) {
    const std::string name = lower_case(record.fields[0]);
    // A project file goes on with partitions and vectors, which have "*Vertices" lines of their own.
    in_project_ = in_project_ || is_one_of(name, "*partition *vector *permutation *cluster *hierarchy");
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
    const bool undirected = name.starts_with("*edges") || (name == "*matrix" && first_mode_ > 0);
    direction_ = undirected ? Direction::undirected : Direction::directed;
    // *Arcs :2 "likes"
    relation_ = width > 1 && record.fields[1].starts_with(':') ? record.fields[width > 2 ? 2 : 1] : "";
    if (relation_.starts_with(':')) relation_.erase(0, 1);
    cells_ = 0;
  }

  // Those up to `last` that had no line of their own.
  void add_vertices(std::uint32_t last) {
    while (graph_.node_count() < last) add_vertex(graph_.node_count() + 1, {});
  }

  void add_vertex(std::uint32_t number, std::string_view label) {
    const char* mode = first_mode_ == 0 ? "" : number <= first_mode_ ? "1" : "2";
    graph_.add_node(std::to_string(number), {{{"label", std::string(label)}, {"kind", mode}}});
  }

  void add_edge(const std::string& source, const std::string& target, std::string_view weight,
                const Record& record) {
    graph_.add_edge(source, target, direction_, {{{"weight", std::string(weight)}, {"relation", relation_}}},
                    record.line);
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
    const std::string vertex = numbered_node(record, 0, vertices_);
    if (section_ == Section::vertices) {
      const std::uint32_t number = parse_whole(vertex).value_or(1);
      add_vertices(number - 1);
      if (graph_.node_count() < number) add_vertex(number, width > 1 ? fields[1] : "");
    } else if (section_ == Section::pairs) {
      // What follows the weight, or stands in its place, says how to draw the edge.
      add_edge(vertex, numbered_node(record, 1, vertices_),
               width > 2 && is_number(fields[2]) ? fields[2] : "", record);
    } else {
      for (std::size_t column = 1; column < width; ++column)
        add_edge(vertex, numbered_node(record, column, vertices_), "", record);
    }
  }

  PropertyGraph graph_;
  Section section_ = Section::other;
  Direction direction_ = Direction::undirected;
  std::string relation_;
  std::uint32_t vertices_ = 0;
  std::uint32_t first_mode_ = 0;  // In a two-mode network, the vertices up to this one are of one kind.
  std::uint64_t cells_ = 0;
  bool in_project_ = false;
};

}  // namespace

std::unique_ptr<Parser> pajek_parser(const Table& table, const ReaderOptions& options,
                                     GraphBuilder& builder) {
  return std::make_unique<PajekParser>(table, options, builder);
}

}  // namespace n2v
