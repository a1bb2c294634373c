#include "engine_bridge/os/system.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <mutex>
#include <system_error>
#include <thread>

#include "core/base/text.hpp"

namespace blindspot::os {
namespace {

std::filesystem::path home() {
  const char* folder = std::getenv("HOME");
  return folder == nullptr ? "" : folder;
}

std::filesystem::path our_folder(const char* variable, const char* under_home) {
  if (const char* folder = std::getenv(variable); folder != nullptr && folder[0] == '/')
    return std::filesystem::path(folder) / "blindspot";
  return home().empty() ? "" : home() / under_home / "blindspot";
}

}  // namespace

std::filesystem::path cache_folder() { return our_folder("XDG_CACHE_HOME", ".cache"); }

std::filesystem::path settings_folder() { return our_folder("XDG_CONFIG_HOME", ".config"); }

std::filesystem::path data_folder() { return our_folder("XDG_DATA_HOME", ".local/share"); }

std::string with_home(std::string_view path) {
  if ((path != "~" && !path.starts_with("~/")) || home().empty()) return std::string(path);
  return home().string().append(path.substr(1));
}

std::vector<std::filesystem::path> program_folders() {
  std::vector<std::filesystem::path> folders;
  const char* path = std::getenv("PATH");
  for (const auto folder : split(path == nullptr ? "" : path, ':')) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  // Debian installs games outside most users' PATH.
  folders.insert(folders.end(),
                 {"/usr/games", "/usr/local/games", "/usr/local/bin", "/usr/bin", "/opt/homebrew/bin", "/snap/bin"});
  return folders;
}

bool is_program(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) == 1; }

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void allow_many_open_files() {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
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
