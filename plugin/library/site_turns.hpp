#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>

#include "core/base/error.hpp"

namespace blindspot::library {

/// A site allows one request at a time. Work behind gives way to a user who is waiting: it is stopped, and goes on
/// later.
class SiteTurns {
 public:
  /// Throws Cancelled on `stop`.
  void take_at_once(const std::stop_token& stop, const std::function<void()>& work) {
    std::unique_lock lock(mutex_);
    ++urgent_;
    behind_.request_stop();
    const bool is_free = changed_.wait(lock, stop, [&] { return !is_taken_; });
    --urgent_;
    changed_.notify_all();
    if (!is_free) throw Cancelled();
    hold(lock, work);
  }

  /// `work` gets a token that tells it to give way, or that `stop` has come.
  void take_behind(const std::stop_token& stop, const std::function<void(const std::stop_token&)>& work) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, stop, [&] { return !is_taken_ && urgent_ == 0; })) throw Cancelled();
    std::stop_source giving_way = behind_ = {};
    const std::stop_callback pass_on(stop, [&] { giving_way.request_stop(); });
    hold(lock, [&] { work(giving_way.get_token()); });
  }

 private:
  void hold(std::unique_lock<std::mutex>& lock, const std::function<void()>& work) {
    const auto release = [&] {
      lock.lock();
      is_taken_ = false;
      changed_.notify_all();
    };
    is_taken_ = true;
    lock.unlock();
    try {
      work();
    } catch (...) {
      release();
      throw;
    }
    release();
  }

  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool is_taken_ = false;
  int urgent_ = 0;
  std::stop_source behind_;
};

}  // namespace blindspot::library
