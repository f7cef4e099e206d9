#include "formats/text_writer.hpp"
#include "session.hpp"

namespace n2v::glue {
namespace {

val write_rows(Call& call) {
  const Vectors vectors{get<unsigned>(call.args, "dimensions"), copy_in<float>(call.args["values"])};
  const auto prefixes = copy_in<std::uint8_t>(call.args["prefixes"]);
  const auto ends = copy_in<std::uint32_t>(call.args["ends"]);
  const std::string text =
      write_text_rows(vectors, {{reinterpret_cast<const char*>(prefixes.data()), prefixes.size()}, ends},
                      get<char>(call.args, "separator"), call.execution);
  return copy_out(std::span(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(formats) { expose<write_rows>("writeTextRows"); }

}  // namespace n2v::glue
