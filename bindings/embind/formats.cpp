#include "io/sequence_reader.hpp"
#include "io/vectors/text_reader.hpp"
#include "io/vectors/text_writer.hpp"
#include "pair_args.hpp"
#include "reader_options.hpp"
#include "session.hpp"

namespace n2v::glue {
namespace {

val write_rows(Call& call, std::size_t dimensions, const RowSource& row_at) {
  const auto prefixes = get<std::string>(call.args, "bytes");
  const auto ends = copy_in<std::uint32_t>(call.args["ends"]);
  const WrittenText text = write_text_rows(dimensions, row_at, {prefixes, ends},
                                           get<char>(call.args, "separator"), call.execution);
  return copy_out(std::span(reinterpret_cast<const std::uint8_t*>(text.room.get()), text.length));
}

val write_node_rows(Call& call) {
  const Vectors vectors{get<unsigned>(call.args, "dimensions"), copy_in<float>(call.args["values"])};
  return write_rows(call, vectors.dimensions, [&](std::size_t row, std::span<float> out) {
    std::ranges::copy(vectors.row(row), out.begin());
  });
}

val write_edge_rows(Call& call) {
  const Vectors& vectors = call.session.vectors;
  const std::vector<Pair> pairs = pairs_in(call.args["pairs"]);
  const EdgeOperator edge_operator = get_edge_operator(call.args);
  return write_rows(call, vectors.dimensions, [&](std::size_t row, std::span<float> out) {
    combine(vectors, pairs[row], edge_operator, out);
    require_finite(out);
  });
}

// The lease's reader, which its first call makes from `arguments`.
template <class Reader, class... Arguments>
Reader& reader_of(Call& call, Arguments... arguments) {
  struct Reading : State {
    explicit Reading(Arguments... given) : reader(given...) {}
    Reader reader;
  };
  auto& state = call.session.lease_state;
  if (!state) state = std::make_unique<Reading>(arguments...);
  return static_cast<Reading&>(*state).reader;
}

val read_rows(Call& call) {
  auto& reader = reader_of<TextReader>(call, get_reader_options(call.args));
  auto [text, result] = call.text_chunk();
  const TextRows rows = reader.read(text, get<bool>(call.args, "last"));
  result.set("dimensions", rows.dimensions);
  result.set("table", reader.is_table());
  result.set("ids", copy_out(rows.ids));
  result.set("idEnds", copy_out(rows.id_ends));
  result.set("lines", copy_out(rows.lines));
  result.set("values", copy_out(rows.values));
  return result;
}

val read_sequences(Call& call) {
  auto& reader =
      reader_of<SequenceReader>(call, get<char>(call.args, "delimiter"), get<bool>(call.args, "header"));
  const bool last = get<bool>(call.args, "last");
  auto [text, result] = call.text_chunk();
  const SequenceRows rows = reader.read(text, last);
  result.set("nodes", copy_out(rows.nodes));
  result.set("ends", copy_out(rows.ends));
  if (last) result.set("ids", copy_out(reader.ids().joined()));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(formats) {
  expose<write_node_rows>("writeTextRows");
  expose<write_edge_rows>("writeEdgeRows");
  expose<read_rows>("readTextRows");
  expose<read_sequences>("readSequences");
}

}  // namespace n2v::glue
