#include "runtime/team.hpp"

#include <utility>

#include "runtime/heap.hpp"

namespace n2v {
namespace {

// A few tenths of a millisecond: longer than the gap between two of the trainer's loops, in which
// falling asleep and waking would cost more than the wait.
constexpr unsigned polls_before_sleep = 400'000;

// It is asked once, because Node reads files for it, which takes as long as the rest of a small job.
unsigned core_count() {
  static const unsigned count = std::thread::hardware_concurrency();
  return count;
}

}  // namespace

template <class Ready>
void Team::Signal::wait(unsigned polls, Ready ready) {
  for (unsigned poll = 0; poll < polls; ++poll) {
    if (ready()) return;
  }
  std::unique_lock lock(mutex_);
  ++sleepers_;
  changed_.wait(lock, ready);
  --sleepers_;
}

void Team::Signal::notify() {
  if (sleepers_ == 0) return;
  // A sleeper holds the mutex from its last look at the condition until it is asleep.
  mutex_.lock();
  mutex_.unlock();
  changed_.notify_all();
}

// With more threads than cores, polling would take time from a thread that has work.
Team::Team(unsigned size) : size_(size), polls_(size <= core_count() ? polls_before_sleep : 0) {}

Team::~Team() {
  closing_ = true;
  work_.notify();
  for (auto& thread : threads_) thread.join();
}

void Team::for_each(std::size_t count, const Task& task) {
  while (count > 1 && threads_.size() + 1 < size_) {
    threads_.emplace_back(&Team::serve, this, static_cast<unsigned>(threads_.size() + 1));
  }
  task_ = &task;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = count;
  work_.notify();
  drain(0);
  done_.wait(polls_, [this] { return unfinished_ == 0; });
  heap::catch_up();
  if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Team::serve(unsigned thread) {
  while (!closing_) {
    drain(thread);
    work_.wait(polls_, [this] { return unclaimed_ > 0 || closing_; });
  }
}

void Team::drain(unsigned thread) {
  for (std::size_t left = unclaimed_; left > 0;) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    heap::catch_up();
    // The loop cannot end while this item is unfinished, so `task_` and `count_` are still its own.
    try {
      if (!failed_) (*task_)(count_ - left, thread);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) done_.notify();
    left = unclaimed_;
  }
}

}  // namespace n2v
