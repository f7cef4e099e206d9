#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "runtime/error.hpp"
#include "runtime/team.hpp"

namespace n2v {

struct Progress {
  std::string_view phase;
  double fraction = 0;  // Of this phase, from 0 to 1.
  std::optional<double> loss;
};

// What a job runs on: its threads, and the observer that follows it and may cancel it.
class Execution {
 public:
  // Returns false to cancel. It is called on the thread that made the Execution.
  using Observer = std::function<bool(const Progress&)>;

  explicit Execution(unsigned threads = 1, Observer observer = {})
      : team_(threads), observer_(std::move(observer)) {}

  [[nodiscard]] unsigned threads() const { return team_.size(); }

  // Calls task(item, thread) for each item below `count`, in parallel. Loops do not nest.
  void for_each(std::size_t count, const Team::Task& task) { team_.for_each(count, task); }

  // Calls task(begin, end, thread) for each run of `grain` items. The runs are the same at any thread
  // count, so sums made per run and added in order are reproducible.
  template <class Task>
  void for_ranges(std::size_t count, std::size_t grain, const Task& task) {
    for_each((count + grain - 1) / grain, [&](std::size_t run, unsigned thread) {
      task(run * grain, std::min(count, (run + 1) * grain), thread);
    });
  }

  // Throws Cancelled if the job should stop. Call it every few hundredths of a second or more often,
  // between loops or from a task on thread 0.
  void report(std::string_view phase, double fraction, std::optional<double> loss = {}) const {
    if (observer_ && !observer_({phase, fraction, loss})) throw Cancelled{};
  }

 private:
  Team team_;
  Observer observer_;
};

}  // namespace n2v
