#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <stop_token>

namespace blindspot::library {

/// Counts the changes to the app's state, so that threads can sleep until the next.
class Changes {
 public:
  std::uint64_t count() {
    const std::lock_guard lock(mutex_);
    return count_;
  }

  void announce() {
    const std::lock_guard lock(mutex_);
    ++count_;
    changed_.notify_all();
  }

  /// Returns once there have been more than `seen`, or on `stop`, or after `longest`.
  void wait(std::uint64_t seen, const std::stop_token& stop,
            std::chrono::milliseconds longest = std::chrono::hours(24)) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, stop, longest, [&] { return count_ > seen; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::uint64_t count_ = 0;
};

}  // namespace blindspot::library
