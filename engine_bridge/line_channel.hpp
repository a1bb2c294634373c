#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

namespace blindspot {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
inline constexpr Deadline kNever = Deadline::max();

/// Lines of text from a pipe, with time-outs. It does not own the descriptor.
class LineChannel {
 public:
  explicit LineChannel(int descriptor) : descriptor_(descriptor) {}

  /// Absent if the deadline passes or the other end has closed.
  std::optional<std::string> read(Deadline deadline);
  /// True once the last line has been read.
  bool is_closed() const { return ended_ && buffer_.empty(); }

  /// Returns when one of the channels has a line or has closed, or at the deadline.
  static void wait_for_any(std::span<LineChannel* const> channels, Deadline deadline);

 private:
  bool is_ready() const;
  void fill();

  int descriptor_;
  std::string buffer_;
  bool ended_ = false;
};

}  // namespace blindspot
