#include "engine_bridge/os/system.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <system_error>

#include "core/base/text.hpp"

namespace blindspot::os {
namespace {

std::filesystem::path our_folder(const char* variable, const char* under_home) {
  if (const char* folder = std::getenv(variable); folder != nullptr && folder[0] == '/')
    return std::filesystem::path(folder) / "blindspot";
  return home_folder().empty() ? "" : home_folder() / under_home / "blindspot";
}

}  // namespace

std::filesystem::path cache_folder() { return our_folder("XDG_CACHE_HOME", ".cache"); }

std::filesystem::path settings_folder() { return our_folder("XDG_CONFIG_HOME", ".config"); }

std::filesystem::path data_folder() { return our_folder("XDG_DATA_HOME", ".local/share"); }

std::filesystem::path home_folder() {
  const char* folder = std::getenv("HOME");
  return folder == nullptr ? "" : folder;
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

std::filesystem::path program_file(const std::filesystem::path& name) { return name; }

bool is_program(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::string_view stockfish_advice() { return "on Debian or Ubuntu: sudo apt install stockfish"; }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) == 1; }

void prepare_standard_streams() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void allow_many_open_files() {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

}  // namespace blindspot::os
