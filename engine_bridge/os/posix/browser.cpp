#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <future>
#include <string>
#include <thread>
#include <utility>

#include "engine_bridge/os/desktop.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only Linux declares it

namespace blindspot::os {

bool open_in_browser(std::string address) {
#ifdef __APPLE__
  std::string program = "open";
#else
  std::string program = "xdg-open";
#endif
  const std::array<char*, 3> arguments{program.data(), address.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) return false;
  std::packaged_task<bool()> wait_for_child([child] {
    int status = 0;
    waitpid(child, &status, 0);
    return status == 0;
  });
  std::future<bool> has_worked = wait_for_child.get_future();
  std::thread(std::move(wait_for_child)).detach();
  // It fails at once, but on some desktops it stays for as long as the browser does.
  return has_worked.wait_for(std::chrono::seconds(3)) == std::future_status::timeout || has_worked.get();
}

}  // namespace blindspot::os
