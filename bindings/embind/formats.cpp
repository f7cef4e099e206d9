#include "io/sequence_reader.hpp"
#include "io/vectors/text_reader.hpp"
#include "io/vectors/text_writer.hpp"
#include "reader_options.hpp"
#include "session.hpp"

namespace n2v::glue {
namespace {

val write_rows(Call& call) {
  const Vectors vectors{get<unsigned>(call.args, "dimensions"), copy_in<float>(call.args["values"])};
  const auto prefixes = get<std::string>(call.args, "bytes");
  const auto ends = copy_in<std::uint32_t>(call.args["ends"]);
  const std::string text =
      write_text_rows(vectors, {prefixes, ends}, get<char>(call.args, "separator"), call.execution);
  return copy_out(std::span(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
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
  expose<write_rows>("writeTextRows");
  expose<read_rows>("readTextRows");
  expose<read_sequences>("readSequences");
}

}  // namespace n2v::glue
