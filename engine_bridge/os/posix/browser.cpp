#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <string>
#include <thread>

#include "engine_bridge/os/desktop.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only Linux declares it

namespace blindspot::os {

bool open_in_browser(const std::string& address, const std::filesystem::path& private_folder) {
#ifdef __APPLE__
  std::string program = "open";
#else
  std::string program = "xdg-open";
#endif
  // Through a file, since other users can read a command line.
  std::string page = std::filesystem::absolute(private_folder / "open.html");
  write_private_file(page, fmt::format(R"(<!DOCTYPE html><meta http-equiv="refresh" content="0;url={}">)", address));
  const std::array<char*, 3> arguments{program.data(), page.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) return false;
  std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return true;
}

}  // namespace blindspot::os
