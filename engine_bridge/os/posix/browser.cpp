#include <spawn.h>
#include <sys/wait.h>

#include <chrono>
#include <future>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "engine_bridge/os/desktop.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only Linux declares it

namespace blindspot::os {
namespace {

/// False if the program is missing or fails at once. It may stay for as long as its window does.
bool start_desktop_program(std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0) return false;
  std::packaged_task<bool()> wait_for_child([child] {
    int status = 0;
    waitpid(child, &status, 0);
    return status == 0;
  });
  std::future<bool> has_worked = wait_for_child.get_future();
  std::thread(std::move(wait_for_child)).detach();
  return has_worked.wait_for(std::chrono::seconds(3)) == std::future_status::timeout || has_worked.get();
}

}  // namespace

bool open_in_browser(const std::string& address) {
#ifdef __APPLE__
  return start_desktop_program({"open", address});
#else
  return start_desktop_program({"xdg-open", address});
#endif
}

void notify_desktop(std::string_view message) {
  std::string body = printable(message);  // which notify-send reads as markup, with backslash escapes
  replace_all(body, "&", "&amp;");
  replace_all(body, "<", "&lt;");
  replace_all(body, "\\", "\\\\");
  start_desktop_program({"notify-send", "--icon=blindspot", "--", "Blindspot", body});
}

}  // namespace blindspot::os
