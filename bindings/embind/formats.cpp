#include "formats/text_reader.hpp"
#include "formats/text_writer.hpp"
#include "session.hpp"

namespace n2v::glue {
namespace {

val bytes_out(const std::string& text) {
  return copy_out(std::span(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

val write_rows(Call& call) {
  const Vectors vectors{get<unsigned>(call.args, "dimensions"), copy_in<float>(call.args["values"])};
  const auto prefixes = get<std::string>(call.args, "prefixes");
  const auto ends = copy_in<std::uint32_t>(call.args["ends"]);
  return bytes_out(
      write_text_rows(vectors, {prefixes, ends}, get<char>(call.args, "separator"), call.execution));
}

struct VectorReading : State {
  explicit VectorReading(std::optional<bool> header) : reader(header) {}
  TextReader reader;
};

val read_rows(Call& call) {
  auto& state = call.session.lease_state;
  const val header = call.args["header"];
  if (!state) {
    state =
        std::make_unique<VectorReading>(header.isUndefined() ? std::nullopt : std::optional(header.isTrue()));
  }
  TextReader& reader = static_cast<VectorReading&>(*state).reader;
  const TextRows rows = reader.read(get<std::string>(call.args, "bytes"), get<bool>(call.args, "last"));
  val result = val::object();
  result.set("dimensions", rows.dimensions);
  result.set("table", reader.is_table());
  result.set("ids", bytes_out(rows.ids));
  result.set("idEnds", copy_out(rows.id_ends));
  result.set("lines", copy_out(rows.lines));
  result.set("values", copy_out(rows.values));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(formats) {
  expose<write_rows>("writeTextRows");
  expose<read_rows>("readTextRows");
}

}  // namespace n2v::glue
