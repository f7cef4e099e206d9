#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace n2v {

// Threads that share out the items of one loop at a time. The owner takes part as thread 0, and the
// others start with the first loop that has work for them. A loop waits for its items and not for its
// threads, so a thread that the system has descheduled between items holds nobody up.
class Team {
 public:
  using Task = std::function<void(std::size_t item, unsigned thread)>;

  explicit Team(unsigned size);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  [[nodiscard]] unsigned size() const { return size_; }

  // Calls `task` for each item below `count`, and rethrows the first exception once all calls have
  // ended. Only the owner may call it, and not from inside a task.
  void for_each(std::size_t count, const Task& task);

 private:
  // A condition that threads poll for a moment and then sleep on.
  class Signal {
   public:
    template <class Ready>
    void wait(unsigned polls, Ready ready);
    void notify();

   private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<unsigned> sleepers_ = 0;
  };

  void serve(unsigned thread);
  void drain(unsigned thread);

  unsigned size_;
  unsigned polls_;
  const Task* task_ = nullptr;
  std::size_t count_ = 0;
  std::exception_ptr failure_;
  std::atomic<bool> failed_ = false;
  std::atomic<bool> closing_ = false;
  alignas(64) std::atomic<std::size_t> unclaimed_ = 0;
  alignas(64) std::atomic<std::size_t> unfinished_ = 0;
  Signal work_;
  Signal done_;
  std::vector<std::thread> threads_;
};

}  // namespace n2v
