#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

namespace blindspot::os {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
inline constexpr Deadline kNever = Deadline::max();

/// Lines of text that one thread reads from a pipe, and another takes with a time-out.
class LineChannel {
 public:
  /// Standard input, with a thread that reads it until it ends or the program does.
  static std::shared_ptr<LineChannel> of_standard_input();

  /// For the reading thread: queues the descriptor's lines until it ends, or until `abandon`.
  void fill_from(int descriptor);
  /// Nobody will take more lines.
  void abandon();

  /// Absent if the deadline passes, `stop` is asked for, or the other end has closed.
  std::optional<std::string> read(Deadline deadline, const std::stop_token& stop = {});
  /// True once the last line has been read.
  bool is_closed() const;

 private:
  /// Takes the whole lines out of `text`. False once abandoned.
  bool add(std::string& text, bool is_last);

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> lines_;
  std::size_t bytes_ = 0;
  bool ended_ = false;
  bool abandoned_ = false;
};

}  // namespace blindspot::os
