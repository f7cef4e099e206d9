// Jobs that change an embedding: for a changed graph, for nodes' features, or to match another.
#include "linalg/dense.hpp"
#include "methods/align.hpp"
#include "methods/feature_table.hpp"
#include "methods/fingerprints.hpp"
#include "methods/update.hpp"
#include "walk_args.hpp"

namespace n2v::glue {
namespace {

Vectors vectors_in(const val& rows) {
  return {get<unsigned>(rows, "dimensions"), copy_in<float>(rows["values"])};
}

// Rows of zeros are those of untrained nodes.
val result_with(const Vectors& vectors) {
  std::vector<Row> zeros;
  for (Row row = 0; row < vectors.count(); ++row) {
    if (inverse_length(vectors.row(row)) == 0) zeros.push_back(row);
  }
  val result = val::object();
  result.set("values", copy_out(vectors.values));
  result.set("zeros", copy_out(zeros));
  return result;
}

// `counted` gets a place for each column.
Features features_in(const Call& call, std::vector<std::uint8_t>& counted) {
  const val given = call.args["features"];
  const val columns = given["columns"];
  FeatureTable table(call.session.graph.node_count());
  for (unsigned at = 0; at < get<unsigned>(columns, "length"); ++at) {
    const val column = columns[at];
    const auto type = get<std::string>(column, "type");
    const std::size_t entries = table.entries();
    if (type == "number") {
      table.add_numbers(copy_in<double>(column["values"]));
    } else if (type == "tags") {
      table.add_tags(copy_in<std::uint32_t>(column["offsets"]), copy_in<std::uint32_t>(column["codes"]),
                     copy_in<double>(column["values"]), get<std::uint32_t>(column, "count"));
    } else {
      table.add_vectors(vectors_in(column), copy_in<std::uint32_t>(column["rows"]));
    }
    counted.push_back(table.entries() > entries);
  }
  return {table.reduced(get_seed(given), {call.execution, "features", 0, 0.5}),
          get_optional<double>(given, "weight")};
}

Vectors fingerprints_of(const Graph& graph, const Call& call) {
  return fingerprints(graph, copy_in<std::uint32_t>(call.args["idHashes"]), call.execution);
}

val fingerprint_edges(Call& call) {
  if (call.args["steering"].isUndefined()) return copy_out(fingerprints_of(call.session.graph, call).values);
  return copy_out(fingerprints_of(WalkArgs(call).graph(), call).values);
}

val place_changed_nodes(Call& call) {
  const auto rows = copy_in<std::uint32_t>(call.args["knownRows"]);
  const KnownVectors known{call.session.vectors, rows};
  const WalkArgs walks(call);
  const Vectors after = fingerprints_of(walks.graph(), call);
  const Vectors before{fingerprint_size, copy_in<float>(call.args["fingerprints"])};
  std::vector<float> shares(rows.size());
  for (Node node = 0; node < rows.size(); ++node)
    shares[node] = known.has(node) ? changed_share(before.row(rows[node]), after.row(node)) : 1;
  const bool has_features = !call.args["features"].isUndefined();
  std::vector<std::uint8_t> counted;
  const Features features = has_features ? features_in(call, counted) : Features{};
  const Update changes =
      update(walks.graph(), known, shares, has_features ? &features : nullptr, call.execution);
  val result = result_with(changes.vectors);
  result.set("moved", copy_out(changes.moved));
  result.set("changedShares", changes.changed_shares);
  result.set("fingerprints", copy_out(after.values));
  return result;
}

val mix_in_features(Call& call) {
  std::vector<std::uint8_t> counted;
  Features features = features_in(call, counted);
  val result =
      result_with(add_features(WalkArgs(call).graph(), call.session.vectors, features, call.execution));
  result.set("counted", copy_out(counted));
  result.set("weight", static_cast<double>(features.weight.value_or(0)));
  return result;
}

val align_vectors(Call& call) {
  const auto rows = copy_in<Row>(call.args["rows"]);
  const auto reference_rows = copy_in<Row>(call.args["referenceRows"]);
  const Alignment aligned =
      align({call.session.vectors, rows}, {vectors_in(call.args["reference"]), reference_rows},
            get<bool>(call.args, "matchLength"), call.execution);
  val result = result_with(aligned.vectors);
  result.set("similarity", aligned.similarity);
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(changes) {
  expose<fingerprint_edges>("fingerprintEdges");
  expose<place_changed_nodes>("placeChangedNodes");
  expose<mix_in_features>("mixInFeatures");
  expose<align_vectors>("alignVectors");
}

}  // namespace n2v::glue
