#include "engine_bridge/os/line_channel.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <thread>
#include <utility>

#include "engine_bridge/os/descriptor.hpp"

namespace blindspot::os {
namespace {

/// Output with no line ends is cut into pieces of this size, and no more than this waits to be taken, so that a
/// chatterer cannot fill the memory.
constexpr std::size_t kMostBytes = 1 << 20;

std::size_t footprint(const std::string& line) { return sizeof(std::string) + line.size(); }

}  // namespace

std::shared_ptr<LineChannel> LineChannel::of_standard_input() {
  auto channel = std::make_shared<LineChannel>();
  // A read cannot be interrupted, so the thread is never joined.
  std::thread([channel] { channel->fill_from(STDIN_FILENO); }).detach();
  return channel;
}

void LineChannel::fill_from(int descriptor) {
  std::array<char, 8192> chunk;
  std::string text;
  while (true) {
    const std::size_t count = read_some(descriptor, chunk);
    text.append(chunk.data(), count);
    if (!add(text, count == 0) || count == 0) return;
  }
}

bool LineChannel::add(std::string& text, bool is_last) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return abandoned_ || bytes_ < kMostBytes; });
  std::size_t start = 0;
  while (start < text.size()) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    if (end == text.size() && !is_last && end - start < kMostBytes) break;
    std::string& line = lines_.emplace_back(text, start, end - start);
    if (line.ends_with('\r')) line.pop_back();
    bytes_ += footprint(line);
    start = end + 1;
  }
  text.erase(0, start);
  ended_ = is_last;
  const bool is_wanted = !abandoned_;
  lock.unlock();
  changed_.notify_all();
  return is_wanted;
}

void LineChannel::abandon() {
  const std::lock_guard lock(mutex_);
  abandoned_ = true;
  changed_.notify_all();
}

std::optional<std::string> LineChannel::read(Deadline deadline, const std::stop_token& stop) {
  const std::stop_callback wake(stop, [this] {
    const std::lock_guard lock(mutex_);
    changed_.notify_all();
  });
  std::unique_lock lock(mutex_);
  const auto is_ready = [&] { return !lines_.empty() || ended_ || stop.stop_requested(); };
  if (deadline == kNever) changed_.wait(lock, is_ready);
  if (!changed_.wait_until(lock, deadline, is_ready) || lines_.empty() || stop.stop_requested()) return std::nullopt;
  std::string line = std::move(lines_.front());
  lines_.pop_front();
  if (std::exchange(bytes_, bytes_ - footprint(line)) >= kMostBytes) changed_.notify_all();
  return line;
}

bool LineChannel::is_closed() const {
  const std::lock_guard lock(mutex_);
  return ended_ && lines_.empty();
}

}  // namespace blindspot::os
