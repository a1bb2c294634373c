#include "engine_bridge/line_channel.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <vector>

namespace blindspot {
namespace {

/// Output with no line ends is cut into pieces of this size, so that it cannot fill the memory.
constexpr std::size_t kLongestLine = 1 << 20;

int milliseconds_until(Deadline deadline) {
  const Deadline now = Clock::now();
  if (deadline <= now) return 0;
  const auto wait = std::min<Clock::duration>(deadline - now, std::chrono::hours(1));
  return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(wait).count());
}

}  // namespace

bool LineChannel::is_ready() const {
  return ended_ || buffer_.size() >= kLongestLine || buffer_.find('\n') != std::string::npos;
}

void LineChannel::fill() {
  std::array<char, 8192> chunk;
  const ssize_t count = ::read(descriptor_, chunk.data(), chunk.size());
  if (count > 0) buffer_.append(chunk.data(), static_cast<std::size_t>(count));
  ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
}

void LineChannel::wait_for_any(std::span<LineChannel* const> channels, Deadline deadline) {
  std::vector<pollfd> watched;
  for (const LineChannel* channel : channels) watched.push_back({channel->descriptor_, POLLIN, 0});
  while (
      std::none_of(channels.begin(), channels.end(), [](const LineChannel* channel) { return channel->is_ready(); })) {
    if (poll(watched.data(), watched.size(), milliseconds_until(deadline)) > 0) {
      for (std::size_t i = 0; i < channels.size(); ++i) {
        if (watched[i].revents != 0) channels[i]->fill();
      }
    }
    if (Clock::now() >= deadline) return;
  }
}

std::optional<std::string> LineChannel::read(Deadline deadline) {
  wait_for_any(std::array{this}, deadline);
  if (!is_ready() || is_closed()) return std::nullopt;
  std::string line = buffer_.substr(0, buffer_.find('\n'));
  buffer_.erase(0, line.size() + 1);
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

}  // namespace blindspot
