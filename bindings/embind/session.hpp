#pragma once

#include <emscripten/bind.h>

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "convert.hpp"
#include "graph/graph.hpp"
#include "linalg/vectors.hpp"
#include "runtime/execution.hpp"

namespace n2v::glue {

// What a job keeps from one call to the next.
struct State {
  virtual ~State() = default;

  std::string key;  // Tells a job that the state in a slot is its own.
};

// What the engine holds between calls, so that a large input crosses into it once.
struct Session {
  Graph graph;
  Vectors vectors;
  std::unique_ptr<State> graph_state;               // Derived from `graph`, and dropped with it.
  std::unique_ptr<State> vectors_state;             // Derived from `vectors`, and dropped with them.
  std::unique_ptr<State> lease_state;               // Dropped when the caller gives the engine back.
  std::map<unsigned, std::unique_ptr<State>> kept;  // By key, until the job `forget`.
  std::vector<char> chunk;                          // The last text that was fed.
};

// One call from TypeScript's `Lease.call`.
struct Call {
  Session& session;
  Execution& execution;
  val args;
  val host;

  // For a job that bindings/ts/engine/feed.ts feeds: its chunk of text, and the start of its result.
  [[nodiscard]] std::pair<std::string_view, val> text_chunk() const;

  // The state that is kept under the argument `key`. Without one, it is that of the lease.
  [[nodiscard]] std::unique_ptr<State>& kept_state() const {
    const auto key = get_optional<unsigned>(args, "key");
    return key ? session.kept[*key] : session.lease_state;
  }

  // Sends an intermediate result to the caller's `onEvent`. Thread 0 only.
  void emit(const val& event) const { host.call<void>("emit", event); }
};

using Job = val (*)(Call&);

// Runs a job, and gives { value } or, if it throws, { error: { code, message, line } }.
val run(Job job, Session& session, const val& args, const val& host);

// Makes `job` callable by name. Use it inside EMSCRIPTEN_BINDINGS.
template <Job job>
void expose(const char* name) {
  emscripten::function(
      name,
      +[](Session& session, const val& args, const val& host) { return run(job, session, args, host); });
}

}  // namespace n2v::glue
