// Jobs that change an embedding: for a changed graph, for nodes' features, or to match another.
#include "linalg/dense.hpp"
#include "linalg/linear_map.hpp"
#include "methods/feature_table.hpp"
#include "methods/fingerprints.hpp"
#include "methods/update.hpp"
#include "runtime/memory.hpp"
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

Features features_in(const Call& call) {
  const val given = call.args["features"];
  const val columns = given["columns"];
  FeatureTable table(call.session.graph.node_count());
  for (unsigned at = 0; at < get<unsigned>(columns, "length"); ++at) {
    const val column = columns[at];
    const auto type = get<std::string>(column, "type");
    if (type == "number") {
      table.add_numbers(copy_in<double>(column["values"]));
    } else if (type == "tags") {
      table.add_tags(copy_in<std::uint32_t>(column["offsets"]), copy_in<std::uint32_t>(column["codes"]),
                     copy_in<double>(column["values"]), get<std::uint32_t>(column, "count"));
    } else {
      table.add_vectors(vectors_in(column), copy_in<std::uint32_t>(column["rows"]));
    }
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
  std::vector<float> shares;
  if (const val stored = call.args["fingerprints"]; !stored.isUndefined()) {
    const Vectors before{fingerprint_size, copy_in<float>(stored)};
    for (Node node = 0; node < rows.size(); ++node)
      shares.push_back(known.has(node) ? changed_share(before.row(rows[node]), after.row(node)) : 1);
  }
  const bool has_features = !call.args["features"].isUndefined();
  const Features features = has_features ? features_in(call) : Features{};
  const Update changes =
      update(walks.graph(), known, std::move(shares), has_features ? &features : nullptr, call.execution);
  val result = result_with(changes.vectors);
  result.set("moved", copy_out(changes.moved));
  result.set("changedShares", changes.changed_shares);
  result.set("fingerprints", copy_out(after.values));
  return result;
}

val mix_in_features(Call& call) {
  Features features = features_in(call);
  val result =
      result_with(add_features(WalkArgs(call).graph(), call.session.vectors, features, call.execution));
  result.set("weight", static_cast<double>(features.weight.value_or(0)));
  return result;
}

val align_vectors(Call& call) {
  const Stage stage{call.execution, "aligning"};
  const Vectors& vectors = call.session.vectors;
  constexpr double copies = 3;
  require_memory(copies * sizeof(float) * vectors.values.size(), "Use fewer nodes or dimensions.");
  const auto rows = copy_in<Row>(call.args["rows"]);
  const Vectors reference =
      gather(vectors_in(call.args["reference"]), copy_in<Row>(call.args["referenceRows"]), true);
  const Vectors rotation = fit_rotation(gather(vectors, rows, true), reference, stage.part(0, 2));
  const Vectors rotated = mapped(vectors, rotation, stage.part(1, 2));
  double cosines = 0;
  for (std::size_t at = 0; at < rows.size(); ++at)
    cosines += dot(rotated.row(rows[at]), reference.row(at)) * inverse_length(rotated.row(rows[at]));
  stage.report(1);
  val result = result_with(rotated);
  result.set("similarity", cosines / static_cast<double>(rows.size()));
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
