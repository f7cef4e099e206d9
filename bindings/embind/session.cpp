#include "session.hpp"

#include <chrono>
#include <new>

#include "reader_options.hpp"
#include "text/text.hpp"

namespace n2v::glue {
namespace {

constexpr int report_milliseconds = 30;

const char* name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_option:
      return "INVALID_OPTION";
    case ErrorCode::invalid_input:
      return "INVALID_INPUT";
    case ErrorCode::ambiguous_input:
      return "AMBIGUOUS_INPUT";
    case ErrorCode::too_large:
      return "TOO_LARGE";
    case ErrorCode::diverged:
      return "DIVERGED";
  }
}

val failure(const char* code, const std::string& message, std::uint64_t line = 0) {
  val error = val::object();
  error.set("code", code);
  error.set("message", message);
  if (line > 0) error.set("line", static_cast<double>(line));
  val outcome = val::object();
  outcome.set("error", error);
  return outcome;
}

// Passes on the start and the end of each phase, and otherwise one report in each interval.
Execution::Observer observer_for(const val& host) {
  using Clock = std::chrono::steady_clock;
  return [&host, due = Clock::time_point(), phase = std::string()](const Progress& progress) mutable {
    const auto now = Clock::now();
    if (now < due && progress.phase == phase && progress.fraction < 1) return true;
    due = now + std::chrono::milliseconds(report_milliseconds);
    phase = progress.phase;
    return host.call<bool>("progress", phase, progress.fraction,
                           progress.loss ? val(*progress.loss) : val::undefined());
  };
}

val hold_graph(Call& call) {
  call.session.graph_state.reset();
  Graph& graph = call.session.graph = {};
  graph.offsets = copy_in<std::uint32_t>(call.args["offsets"]);
  graph.targets = copy_in<Node>(call.args["targets"]);
  graph.weights = copy_in<double>(call.args["weights"]);
  graph.sides = copy_in<std::uint8_t>(call.args["sides"]);
  graph.directed = get<bool>(call.args, "directed");
  if (const val kinds = call.args["kinds"]; !kinds.isUndefined()) graph.kinds = copy_in<Kind>(kinds["codes"]);
  if (const val relations = call.args["relations"]; !relations.isUndefined()) {
    graph.relations = {copy_in<std::uint32_t>(relations["offsets"]), copy_in<Relation>(relations["types"]),
                       copy_in<double>(relations["weights"])};
  }
  graph.one_sided = call.args["oneSided"].isTrue();
  return val::undefined();
}

// Takes one piece of the vectors.
val hold_vectors(Call& call) {
  call.session.vectors_state.reset();
  Vectors& vectors = call.session.vectors;
  const auto size = get<double>(call.args, "size");
  require_fits_vector(size * sizeof(float));
  if (static_cast<double>(vectors.values.size()) != size) {
    // The old ones go first, so that the two are never held together.
    vectors = {};
    vectors.values.resize(static_cast<std::size_t>(size));
  }
  vectors.dimensions = get<unsigned>(call.args, "dimensions");
  val(emscripten::typed_memory_view(vectors.values.size(), vectors.values.data()))
      .call<void>("set", call.args["piece"], call.args["first"]);
  return val::undefined();
}

val forget(Call& call) {
  call.session.kept.erase(get<unsigned>(call.args, "key"));
  return val::undefined();
}

}  // namespace

std::pair<std::string_view, val> Call::text_chunk() const {
  const val bytes = args["bytes"];
  session.chunk.resize(get<unsigned>(bytes, "length"));
  val(emscripten::typed_memory_view(session.chunk.size(), session.chunk.data())).call<void>("set", bytes);
  const std::string_view text(session.chunk.data(), session.chunk.size());
  val result = val::object();
  result.set("lineFeeds", count_line_feeds(text));
  return {text, result};
}

val run(Job job, Session& session, const val& args, const val& host) {
  try {
    Execution execution(get<unsigned>(host, "threads"), observer_for(host));
    Call call{session, execution, args, host};
    val outcome = val::object();
    outcome.set("value", job(call));
    return outcome;
  } catch (const Ambiguity& question) {
    const val outcome = failure(name_of(question.code), question.what(), question.line);
    outcome["error"].set("readings", to_val(question.readings));
    return outcome;
  } catch (const Error& error) {
    return failure(name_of(error.code), error.what(), error.line);
  } catch (const std::bad_alloc&) {
    return failure("TOO_LARGE", "The engine ran out of memory. Use a smaller input or fewer dimensions.");
  } catch (const std::exception& error) {
    return failure("ENGINE_FAILED", error.what());
  } catch (const Cancelled&) {
    return failure("ENGINE_FAILED", "The job was cancelled.");
  }
}

EMSCRIPTEN_BINDINGS(session) {
  emscripten::class_<Session>("Session").constructor().function(
      "endLease", +[](Session& session) { session.lease_state.reset(); });
  expose<hold_graph>("holdGraph");
  expose<hold_vectors>("holdVectors");
  expose<forget>("forget");
}

}  // namespace n2v::glue
