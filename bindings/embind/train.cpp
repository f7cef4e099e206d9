// Jobs that train and walk.
#include <algorithm>

#include "methods/embed.hpp"
#include "methods/extend.hpp"
#include "methods/line.hpp"
#include "methods/node2vec.hpp"
#include "methods/prone.hpp"
#include "methods/word2vec.hpp"
#include "runtime/memory.hpp"
#include "session.hpp"
#include "walk_args.hpp"

namespace n2v::glue {
namespace {

// The options that LINE takes too.
TrainingOptions optimizer_options(const val& args) {
  return {.dimensions = get<std::uint32_t>(args, "dimensions"),
          .epochs = get_optional<std::uint32_t>(args, "epochs"),
          .negative = get<std::uint32_t>(args, "negative"),
          .negative_exponent = get<double>(args, "negativeExponent"),
          .learning_rate = get<double>(args, "learningRate"),
          .seed = get_seed(args)};
}

TrainingOptions training_options(const val& args) {
  TrainingOptions options = optimizer_options(args);
  options.window = get<std::uint32_t>(args, "window");
  options.subsample = get<double>(args, "subsample");
  options.tied = get<bool>(args, "tied");
  options.architecture = get_choice<Architecture>(
      args, "architecture", {{"skip-gram", Architecture::skip_gram}, {"cbow", Architecture::cbow}});
  options.objective =
      get_choice<ObjectiveKind>(args, "objective",
                                {{"negative-sampling", ObjectiveKind::negative_sampling},
                                 {"hierarchical-softmax", ObjectiveKind::hierarchical_softmax}});
  return options;
}

val result_of(Call& call, const Embedded& embedded) {
  const Matrix& vectors = embedded.vectors;
  const std::size_t dimensions = vectors.columns();
  const val values = call.host.call<val>("allocateFloats", static_cast<double>(vectors.rows()) * dimensions);
  if (values.isUndefined()) {
    throw Error(ErrorCode::too_large,
                "JavaScript cannot hold this many vectors in one array. Lower \"dimensions\".");
  }
  // The rows leave a few at a time, without their padding.
  constexpr std::size_t rows_per_copy = 64;
  std::vector<Node> untrained;
  std::vector<float> buffer;
  for (std::size_t first = 0; first < vectors.rows(); first += rows_per_copy) {
    buffer.clear();
    for (Node node = first; node < std::min(vectors.rows(), first + rows_per_copy); ++node) {
      const auto row = vectors.row(node);
      buffer.insert(buffer.end(), row.begin(), row.end());
      if (vectors.is_zero(node)) untrained.push_back(node);
    }
    require_finite(buffer);
    values.call<void>("set", emscripten::typed_memory_view(buffer.size(), buffer.data()), first * dimensions);
  }
  val result = val::object();
  result.set("values", values);
  result.set("untrained", copy_out(untrained));
  if (embedded.training) {
    if (!embedded.training->walks_added) result.set("epochs", embedded.training->epochs);
    result.set("steps", static_cast<double>(embedded.training->steps));
    result.set("loss", embedded.training->loss);
  }
  return result;
}

val train_walks(Call& call) {
  const WalkArgs walks(call);
  return result_of(call,
                   node2vec(walks.graph(), walks.options(), training_options(call.args), call.execution));
}

val train_combined(Call& call) {
  const WalkArgs walks(call);
  return result_of(call, embed(walks.graph(), walks.options(), training_options(call.args),
                               get<bool>(call.args, "oneWay"), call.execution));
}

val train_prone(Call& call) {
  return result_of(call, prone(call.session.graph, get<std::uint32_t>(call.args, "dimensions"),
                               get_seed(call.args), call.execution));
}

val train_sequences(Call& call) {
  Sequences sequences{copy_in<Node>(call.args["nodes"]), copy_in<std::uint32_t>(call.args["offsets"])};
  return result_of(call, word2vec(std::move(sequences), get<Node>(call.args, "nodeCount"),
                                  training_options(call.args), call.execution));
}

LineOrder line_order(const val& args) {
  return get_choice<LineOrder>(
      args, "order", {{"1", LineOrder::first}, {"2", LineOrder::second}, {"both", LineOrder::both}});
}

val train_edges(Call& call) {
  return result_of(
      call, line(call.session.graph, line_order(call.args), optimizer_options(call.args), call.execution));
}

val train_new_nodes(Call& call) {
  const WalkArgs walks(call);
  const auto rows = copy_in<std::uint32_t>(call.args["knownRows"]);
  const auto order = call.args["order"].isUndefined() ? std::nullopt : std::optional(line_order(call.args));
  return result_of(call, extend(walks.graph(), {call.session.vectors, rows}, order, walks.options(),
                                training_options(call.args), call.execution));
}

val train_new_smoothed_nodes(Call& call) {
  const WalkArgs walks(call);
  const auto rows = copy_in<std::uint32_t>(call.args["knownRows"]);
  return result_of(
      call, extend_smoothed(walks.graph(), {call.session.vectors, rows}, get<bool>(call.args, "oneWay"),
                            walks.options(), training_options(call.args), call.execution));
}

// The walker's tables, kept from one batch of an iteration to the next.
struct WalkState final : State {
  explicit WalkState(const Call& call) : walks(call) {
    const double batch_bytes = 16.0 * get<double>(call.args, "count") * walks.options().walk_length;
    require_memory(Walker::bytes_needed(walks.graph(), walks.options()) + batch_bytes,
                   "Use a graph with fewer edges.");
    corpus.emplace(walks.graph(), walks.options(), get_seed(call.args), call.execution,
                   copy_in<Node>(call.args["starts"]));
  }

  WalkArgs walks;
  std::optional<WalkCorpus> corpus;
};

val make_walks(Call& call) {
  const auto key = get<std::string>(call.args, "key");
  auto& held = call.session.graph_state;
  if (!held || held->key != key) {
    held.reset();
    held = std::make_unique<WalkState>(call);
    held->key = key;
  }
  const WalkCorpus& corpus = *static_cast<WalkState&>(*held).corpus;
  const auto count = get<std::uint32_t>(call.args, "count");

  constexpr std::uint32_t grain = 8 * Walker::most_at_once;
  const auto first = static_cast<std::uint64_t>(get<double>(call.args, "first"));
  std::vector<Sequences> parts((count + grain - 1) / grain);
  call.execution.for_ranges(count, grain, [&](std::uint32_t begin, std::uint32_t end, unsigned) {
    parts[begin / grain].nodes.reserve((end - begin) * corpus.typical_length());
    corpus.generate(first + begin, end - begin, parts[begin / grain]);
  });
  Sequences walks;
  walks.nodes.reserve(count * corpus.typical_length());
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
  expose<train_combined>("trainCombined");
  expose<train_prone>("trainProne");
  expose<train_walks>("trainWalks");
  expose<train_sequences>("trainSequences");
  expose<train_edges>("trainEdges");
  expose<train_new_nodes>("trainNewNodes");
  expose<train_new_smoothed_nodes>("trainNewSmoothedNodes");
  expose<make_walks>("makeWalks");
}

}  // namespace n2v::glue
