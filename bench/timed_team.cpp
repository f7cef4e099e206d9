// Stands in for src/runtime/team.cpp in the engine that `npm run bench -- threads` builds. It runs each loop
// on one thread and times the items, from which bench/threads.ts works out how more threads would share them.
#include <emscripten/emscripten.h>
#include <emscripten/val.h>

#include "runtime/team.hpp"

namespace n2v {
namespace {

// For each loop of the job: when it began, how many items it had, and the milliseconds that each took.
std::vector<double> timings;

}  // namespace

Team::Team(unsigned size) : size_(size), polls_(0) {}

Team::~Team() {
  using emscripten::val;
  const val channel = val::global("BroadcastChannel").new_(val("timings"));
  const val view(emscripten::typed_memory_view(timings.size(), timings.data()));
  channel.call<void>("postMessage", view.call<val>("slice"));
  channel.call<void>("close");
  timings.clear();
}

void Team::for_each(std::size_t count, const Task& task) {
  double before = emscripten_get_now();
  timings.push_back(before);
  timings.push_back(static_cast<double>(count));
  for (std::size_t item = 0; item < count; ++item) {
    task(item, 0);
    const double after = emscripten_get_now();
    timings.push_back(after - before);
    before = after;
  }
}

}  // namespace n2v
