#include "graph/id_table.hpp"
#include "graph/records.hpp"
#include "graph/rows.hpp"
#include "graph/text.hpp"
#include "session.hpp"

namespace n2v::glue {
namespace {

struct Reading : State {
  std::optional<RecordSplitter> splitter;
  IdTable ids;
  EdgeBlock edges;
  bool labels = false;
  bool directed = false;
  bool started = false;

  void drain() {
    while (const Record* record = splitter->next()) {
      const auto& fields = record->fields;
      if (fields.size() < 2) record->fail("has no target");
      const std::string first = started ? "" : lower_case(fields[0]);
      started = true;
      if (first == "source" || first == "node") continue;
      edges.ends.push_back(ids.intern(fields[0]));
      edges.ends.push_back(ids.intern(fields[1]));
      if (fields.size() < 3) continue;
      const double weight = parse_number(fields[2]).value_or(0);
      if (!(weight > 0)) record->fail("has a weight that is not a positive number");
      edges.weights.resize(edges.ends.size() / 2, 1);
      edges.weights.back() = weight;
    }
  }
};

Reading& reading(Call& call) { return static_cast<Reading&>(*call.session.lease_state); }

val begin_reading(Call& call) {
  call.session.lease_state = std::make_unique<Reading>();
  reading(call).labels = call.args["labels"].isTrue();
  reading(call).directed = call.args["directed"].isTrue();
  return val::undefined();
}

val read_text(Call& call) {
  auto& state = reading(call);
  const auto text = get<std::string>(call.args, "bytes");
  const auto has = [&](char c) { return text.find(c) != std::string::npos; };
  if (!state.splitter) state.splitter.emplace(Dialect{has('\t') ? '\t' : has(',') ? ',' : ' ', true, "#%"});
  state.splitter->append(text);
  state.drain();
  return val::undefined();
}

val finish_reading(Call& call) {
  auto& state = reading(call);
  if (state.splitter) state.splitter->close(), state.drain();
  if (state.edges.ends.empty()) throw Error(ErrorCode::invalid_input, "The input has no edges.");
  val result = val::object();
  result.set("ids", copy_out(state.ids.text()));
  if (state.labels) return result.set("pairs", copy_out(state.edges.ends)), result;
  RowCounts counts;
  const bool weighted = !state.edges.weights.empty();
  if (weighted) state.edges.weights.resize(state.edges.ends.size() / 2, 1);
  const Graph graph = build_rows({std::move(state.edges)}, state.ids.size(), state.directed,
                                 weighted ? Repeats::larger : Repeats::collapse, counts, call.execution);
  result.set("offsets", copy_out(graph.offsets));
  result.set("targets", copy_out(graph.targets));
  result.set("weights", copy_out(graph.weights));
  result.set("edgeCount", counts.edges);
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(reader) {
  expose<begin_reading>("beginReading");
  expose<read_text>("readText");
  expose<finish_reading>("finishReading");
}

}  // namespace n2v::glue
