#include "walk_args.hpp"

namespace n2v::glue {
namespace {

WalkOptions walk_options(const val& args) {
  const val steering = args["steering"];
  WalkOptions options{.p = get<double>(args, "p"),
                      .q = get<double>(args, "q"),
                      .walk_length = get<std::uint32_t>(args, "walkLength"),
                      .num_walks = get<std::uint32_t>(args, "numWalks"),
                      .extended = get<bool>(steering, "extended"),
                      .kind_names = emscripten::vecFromJSArray<std::string>(steering["kindNames"])};
  for (const val& path : steering["metapaths"]) options.metapaths.push_back(copy_in<Kind>(path));
  return options;
}

}  // namespace

WalkArgs::WalkArgs(const Call& call)
    : options_(walk_options(call.args)),
      steered_(call.session.graph, copy_in<double>(call.args["steering"]["relationFactors"]),
               options_.metapaths) {}

}  // namespace n2v::glue
