// Reading takes several calls on one lease: begin, each chunk, finish. See bindings/ts/engine/feed.ts.
#include "io/reader.hpp"

#include <array>

#include "reader_options.hpp"
#include "session.hpp"

namespace n2v::glue {
namespace {

struct OpenReader : State {
  std::string nodes;
  std::string ids;
  std::unique_ptr<Reader> reader;
};

OpenReader& reading(Call& call) { return static_cast<OpenReader&>(*call.session.lease_state); }

val begin_reading(Call& call) {
  auto state = std::make_unique<OpenReader>();
  ReaderOptions options = get_reader_options(call.args);
  options.nodes = state->nodes = get_optional<std::string>(call.args, "nodes").value_or("");
  options.ids = state->ids = get_optional<std::string>(call.args, "ids").value_or("");
  state->reader = std::make_unique<Reader>(options);
  call.session.lease_state = std::move(state);
  return val::undefined();
}

val read_text(Call& call) {
  const auto [text, result] = call.text_chunk();
  reading(call).reader->append(text);
  return result;
}

val read_edges(Call& call) {
  reading(call).reader->append_edges({get<std::string>(call.args, "ids"),
                                      copy_in<double>(call.args["weights"]),
                                      get<std::string>(call.args, "weightName")});
  return val::undefined();
}

template <class Range, class Convert>
val to_array(const Range& items, Convert convert) {
  val array = val::array();
  for (const auto& item : items) array.call<void>("push", convert(item));
  return array;
}

val to_strings(const std::vector<std::string>& texts) {
  return to_array(texts, [](const std::string& text) { return val(text); });
}

val to_val(const Report& report) {
  val result = val::object();
  result.set("format", name_of(report.format));
  result.set("delimiter", report.delimiter ? val(*report.delimiter) : val::undefined());
  result.set("header", report.header);
  if (report.named) result.set("named", report.named == Content::graph ? "graph" : "nodes");
  if (report.pairs) result.set("layout", *report.pairs ? "pairs" : "columns");
  result.set("columns", to_array(report.columns, [](const Report::Column& column) {
               val entry = val::object();
               entry.set("name", column.name);
               entry.set("role", std::string(column.role));
               return entry;
             }));
  result.set("preview", to_array(report.preview, to_strings));
  result.set("rows", report.rows);
  result.set("merged", report.rows - report.dropped - report.counts.edges);
  result.set("dropped", report.dropped);
  result.set("selfLoops", report.counts.self_loops);
  result.set("warnings", to_strings(report.warnings));
  return result;
}

val to_val(const NodeTable& table) {
  val result = val::object();
  result.set("ids", copy_out(table.ids.joined()));
  result.set("idName", table.id_name);
  result.set("warnings", to_strings(table.warnings));
  result.set("columns", to_array(table.columns, [](const NodeColumn& column) {
               val entry = val::object();
               entry.set("name", column.name);
               entry.set("type", std::array{"number", "category", "tags"}[static_cast<int>(column.type)]);
               entry.set("note", column.note);
               entry.set("categories", copy_out(column.categories));
               entry.set("offsets", copy_out(column.offsets));
               entry.set("codes", copy_out(column.codes));
               entry.set("values", copy_out(column.values));
               return entry;
             }));
  return result;
}

void set_kinds_and_relations(val& result, const NamedGraph& read) {
  if (!read.kinds.empty()) {
    val kinds = val::object();
    kinds.set("names", to_strings(read.kinds));
    kinds.set("codes", copy_out(read.graph.kinds));
    kinds.set("prefixed", read.prefixed);
    result.set("kinds", kinds);
  }
  if (read.relations.empty()) return;
  val relations = val::object();
  relations.set("names", to_strings(read.relations));
  relations.set("offsets", copy_out(read.graph.relations.offsets));
  relations.set("types", copy_out(read.graph.relations.types));
  relations.set("weights", copy_out(read.graph.relations.weights));
  result.set("relations", relations);
}

val to_val(const NamedGraph& read) {
  val result = val::object();
  result.set("ids", copy_out(read.ids.joined()));
  result.set("offsets", copy_out(read.graph.offsets));
  result.set("targets", copy_out(read.graph.targets));
  result.set("weights", copy_out(read.graph.weights));
  result.set("sides", copy_out(read.graph.sides));
  result.set("directed", read.graph.directed);
  result.set("edgeCount", read.report.counts.edges);
  result.set("report", to_val(read.report));
  result.set("attributes", to_val(read.attributes));
  set_kinds_and_relations(result, read);
  if (read.event_times.empty()) return result;
  val events = val::object();
  events.set("ends", copy_out(read.event_ends));
  events.set("times", copy_out(read.event_times));
  result.set("events", events);
  return result;
}

val finish_reading(Call& call) { return to_val(reading(call).reader->close(call.execution)); }

val report_so_far(Call& call) { return to_val(reading(call).reader->report()); }

}  // namespace

EMSCRIPTEN_BINDINGS(reader) {
  expose<begin_reading>("beginReading");
  expose<read_text>("readText");
  expose<read_edges>("readEdges");
  expose<finish_reading>("finishReading");
  expose<report_so_far>("reportSoFar");
}

}  // namespace n2v::glue
