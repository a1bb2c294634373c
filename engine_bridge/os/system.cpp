#include "engine_bridge/os/system.hpp"

#include <mutex>
#include <system_error>
#include <thread>

namespace blindspot::os {

std::string with_home(std::string_view path) {
  if ((path != "~" && !path.starts_with("~/")) || home_folder().empty()) return std::string(path);
  return home_folder().string().append(path.substr(1));
}

int startable_threads(int wanted) {
  // The limit may be the user's, a container's or the memory's, and others use up part of it: only trying tells.
  std::mutex gate;
  std::vector<std::jthread> threads;
  const std::lock_guard closed(gate);
  try {
    while (std::ssize(threads) < wanted) threads.emplace_back([&gate] { const std::lock_guard passed(gate); });
  } catch (const std::system_error&) {
    return static_cast<int>(threads.size());
  }
  return wanted;
}

}  // namespace blindspot::os
