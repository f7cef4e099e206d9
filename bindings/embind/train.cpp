// Jobs that train and walk.
#include <algorithm>

#include "runtime/memory.hpp"
#include "session.hpp"
#include "train/methods.hpp"

namespace n2v::glue {
namespace {

template <class T>
void set_if_given(const val& args, const char* name, T& field) {
  if (!args[name].isUndefined()) field = get<T>(args, name);
}

bool is(const val& args, const char* name, const char* value) {
  return args[name].strictlyEquals(val(value));
}

WalkOptions walk_options(const val& args) {
  WalkOptions options;
  set_if_given(args, "p", options.p);
  set_if_given(args, "q", options.q);
  set_if_given(args, "walkLength", options.walk_length);
  set_if_given(args, "numWalks", options.num_walks);
  return options;
}

TrainingOptions training_options(const val& args) {
  TrainingOptions options{.seed = get_seed(args)};
  set_if_given(args, "dimensions", options.dimensions);
  set_if_given(args, "window", options.window);
  set_if_given(args, "epochs", options.epochs);
  set_if_given(args, "negative", options.negative);
  set_if_given(args, "negativeExponent", options.negative_exponent);
  set_if_given(args, "subsample", options.subsample);
  set_if_given(args, "learningRate", options.learning_rate);
  set_if_given(args, "tied", options.tied);
  if (is(args, "architecture", "cbow")) options.architecture = Architecture::cbow;
  if (is(args, "objective", "hierarchical-softmax")) options.objective = Objective::hierarchical_softmax;
  return options;
}

// The vectors leave a few at a time, so that the engine never holds them as floats.
val result_of(Call& call, const Trained& trained) {
  const auto dimensions = get<std::uint32_t>(call.args, "dimensions");
  const val values =
      call.host.call<val>("allocateFloats", static_cast<double>(trained.node_count()) * dimensions);
  if (values.isUndefined()) {
    throw Error(ErrorCode::too_large,
                "JavaScript cannot hold this many vectors in one array. Lower \"dimensions\".");
  }
  std::vector<Node> untrained;
  std::vector<float> buffer(64 * dimensions);
  for (Node first = 0; first < trained.node_count(); first += 64) {
    const Node count = std::min(64U, trained.node_count() - first);
    for (Node index = 0; index < count; ++index) {
      trained.read(first + index, std::span(buffer).subspan(index * dimensions, dimensions));
      if (!trained.trained(first + index)) untrained.push_back(first + index);
    }
    values.call<void>("set", emscripten::typed_memory_view(count * dimensions, buffer.data()),
                      first * dimensions);
  }
  val result = val::object();
  result.set("values", values);
  result.set("untrained", copy_out(untrained));
  result.set("epochs", trained.report.epochs);
  result.set("steps", static_cast<double>(trained.report.steps));
  result.set("loss", trained.report.loss);
  return result;
}

val train_walks(Call& call) {
  return result_of(call, node2vec(call.session.graph, walk_options(call.args), training_options(call.args),
                                  call.execution));
}

val train_sequences(Call& call) {
  Sequences sequences{copy_in<Node>(call.args["nodes"]), copy_in<std::uint32_t>(call.args["offsets"])};
  return result_of(call, word2vec(std::move(sequences), get<Node>(call.args, "nodeCount"),
                                  training_options(call.args), call.execution));
}

val train_edges(Call& call) {
  const LineOrder order = is(call.args, "order", "both")      ? LineOrder::both
                          : get<int>(call.args, "order") == 1 ? LineOrder::first
                                                              : LineOrder::second;
  return result_of(call, line(call.session.graph, order, training_options(call.args), call.execution));
}

val train_new_nodes(Call& call) {
  return result_of(
      call, extend(call.session.graph, call.session.vectors, copy_in<std::uint32_t>(call.args["knownRows"]),
                   walk_options(call.args), training_options(call.args), call.execution));
}

// The walker's tables, kept from one batch of an iteration to the next.
struct WalkState final : State {
  WalkState(const Call& call, std::string key)
      : key(std::move(key)),
        corpus(call.session.graph, walk_options(call.args), get_seed(call.args), call.execution,
               copy_in<Node>(call.args["starts"])) {}

  std::string key;
  WalkCorpus corpus;
};

val make_walks(Call& call) {
  const auto key = get<std::string>(call.args, "key");
  auto* state = dynamic_cast<WalkState*>(call.session.graph_state.get());
  const auto count = get<std::uint32_t>(call.args, "count");
  if (state == nullptr || state->key != key) {
    call.session.graph_state.reset();
    const WalkOptions options = walk_options(call.args);
    require_memory(Walker::bytes_needed(call.session.graph, options.q) + 16.0 * count * options.walk_length,
                   "Use a graph with fewer edges.");
    auto fresh = std::make_unique<WalkState>(call, key);
    state = fresh.get();
    call.session.graph_state = std::move(fresh);
  }

  constexpr std::uint32_t grain = 8 * Walker::most_at_once;
  const auto first = static_cast<std::uint64_t>(get<double>(call.args, "first"));
  std::vector<Sequences> parts((count + grain - 1) / grain);
  call.execution.for_ranges(count, grain, [&](std::uint32_t begin, std::uint32_t end, unsigned) {
    parts[begin / grain].nodes.reserve((end - begin) * state->corpus.typical_length());
    state->corpus.generate(first + begin, end - begin, parts[begin / grain]);
  });
  Sequences walks;
  walks.nodes.reserve(count * state->corpus.typical_length());
  for (const Sequences& part : parts) {
    for (std::uint32_t index = 0; index < part.size(); ++index) walks.push_back(part[index]);
  }
  val result = val::object();
  result.set("nodes", copy_out(walks.nodes));
  result.set("offsets", copy_out(walks.offsets));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(train) {
  expose<train_walks>("trainWalks");
  expose<train_sequences>("trainSequences");
  expose<train_edges>("trainEdges");
  expose<train_new_nodes>("trainNewNodes");
  expose<make_walks>("makeWalks");
}

}  // namespace n2v::glue
