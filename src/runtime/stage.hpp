#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "runtime/execution.hpp"

namespace n2v {

// A stretch of one phase, so that a step can report its progress without knowing what it is part of.
struct Stage {
  Execution& execution;
  std::string_view phase;
  double from = 0;
  double to = 1;

  [[nodiscard]] Stage between(double start, double end) const {
    return {execution, phase, at(start), at(end)};
  }

  [[nodiscard]] Stage part(std::size_t index, std::size_t count) const {
    return between(static_cast<double>(index) / count, static_cast<double>(index + 1) / count);
  }

  // A stage that can be cancelled and makes no headway, for work of unknown length.
  [[nodiscard]] Stage paused(double fraction) const { return between(fraction, fraction); }

  void report(double fraction) const { execution.report(phase, at(fraction)); }

  // Execution::for_ranges, with progress.
  template <class Task>
  void for_ranges(std::size_t count, std::size_t grain, const Task& task) const {
    execution.for_ranges(count, grain, [&](std::size_t begin, std::size_t end, unsigned thread) {
      if (thread == 0) report(static_cast<double>(begin) / count);
      task(begin, end, thread);
    });
  }

  // Calls `step` with each number below `count`, in order, with progress. The call is indirect on purpose: a
  // browser optimises a function only between calls to it, so a hot loop that was inlined into a function
  // that runs once would stay in slow baseline code.
  [[gnu::noinline]] void for_steps(std::size_t count, const std::function<void(std::size_t)>& step) const {
    for (std::size_t index = 0; index < count; ++index) {
      report(static_cast<double>(index) / static_cast<double>(count));
      step(index);
    }
  }

 private:
  [[nodiscard]] double at(double fraction) const { return fraction < 1 ? from + (to - from) * fraction : to; }
};

}  // namespace n2v
