// Reading takes several calls on one lease: begin, each chunk, finish. See bindings/ts/engine/feed.ts.
#include "io/reader.hpp"

#include <algorithm>
#include <array>

#include "session.hpp"
#include "text/text.hpp"

namespace n2v::glue {
namespace {

constexpr std::array<std::string_view, 5> format_names{"edge-list", "adjacency-list", "matrix-market", "sif",
                                                       "node-link"};

struct Reading : State {
  std::unique_ptr<Reader> reader;
};

Reading& reading(Call& call) { return static_cast<Reading&>(*call.session.lease_state); }

ReaderOptions get_options(const val& args) {
  ReaderOptions options;
  options.file_name = get<std::string>(args, "name");
  options.from_objects = args["fromObjects"].isTrue();
  if (const auto format = get_optional<std::string>(args, "format")) {
    options.format = static_cast<Format>(std::ranges::find(format_names, *format) - format_names.begin());
  }
  if (const auto delimiter = get_optional<std::string>(args, "delimiter"))
    options.delimiter = delimiter->front();
  options.header = get_optional<bool>(args, "header");
  options.comment = get_optional<std::string>(args, "comment");
  options.directed = get_optional<bool>(args, "directed");
  options.weighted = get_optional<bool>(args, "weighted");
  options.bipartite = get_optional<bool>(args, "bipartite");
  options.sum_repeats = get_optional<std::string>(args, "repeats") == "sum";
  options.separator = get_optional<std::string>(args, "separator");
  for (const val& column : emscripten::vecFromJSArray<val>(args["columns"])) {
    ColumnChoice& choice = options.columns.emplace_back();
    if (column.isNumber())
      choice.position = column.as<unsigned>();
    else
      choice.name = column.as<std::string>();
  }
  const std::string nodes = get_optional<std::string>(args, "nodes").value_or("");
  for (std::string_view rest = nodes; !rest.empty();) options.nodes.emplace_back(take_until(rest, '\0'));
  return options;
}

template <class Kind>
val begin_reading(Call& call) {
  auto state = std::make_unique<Reading>();
  state->reader = std::make_unique<Kind>(get_options(call.args));
  call.session.lease_state = std::move(state);
  return val::undefined();
}

val read_text(Call& call) {
  const auto [text, result] = call.text_chunk();
  reading(call).reader->append(text);
  return result;
}

val read_columns(Call& call) {
  static_cast<GraphReader&>(*reading(call).reader)
      .append_columns(copy_in<double>(call.args["sources"]), copy_in<double>(call.args["targets"]),
                      copy_in<double>(call.args["weights"]));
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
  result.set("format", std::string(format_names[static_cast<int>(report.format)]));
  result.set("delimiter", report.delimiter ? val(std::string(1, *report.delimiter)) : val::undefined());
  result.set("header", report.header);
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

val finish_graph(Call& call) {
  const NamedGraph read = static_cast<GraphReader&>(*reading(call).reader).finish(call.execution);
  val result = val::object();
  result.set("ids", copy_out(read.ids.joined()));
  result.set("offsets", copy_out(read.graph.offsets));
  result.set("targets", copy_out(read.graph.targets));
  result.set("weights", copy_out(read.graph.weights));
  result.set("sides", copy_out(read.graph.sides));
  result.set("directed", read.graph.directed);
  result.set("edgeCount", read.report.counts.edges);
  result.set("report", to_val(read.report));
  return result;
}

val finish_labels(Call& call) {
  const Labels labels = static_cast<LabelReader&>(*reading(call).reader).finish();
  val result = val::object();
  result.set("texts", copy_out(labels.texts.joined()));
  result.set("pairs", copy_out(labels.pairs));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(reader) {
  expose<begin_reading<GraphReader>>("beginGraph");
  expose<begin_reading<LabelReader>>("beginLabels");
  expose<read_text>("readText");
  expose<read_columns>("readColumns");
  expose<finish_graph>("finishGraph");
  expose<finish_labels>("finishLabels");
}

}  // namespace n2v::glue
