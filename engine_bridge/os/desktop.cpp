#include "engine_bridge/os/desktop.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <fstream>
#include <system_error>
#include <thread>

#include "core/base/error.hpp"

namespace blindspot::os {
namespace {

int open_private(const std::filesystem::path& path, int flags) {
  const int file = open(path.c_str(), flags | O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0) throw IoError("cannot write " + path.string() + ": " + std::generic_category().message(errno));
  return file;
}

}  // namespace

void make_private_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error))
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  if (error) throw IoError("cannot make the folder " + folder.string() + ": " + error.message());
}

void write_private_file(const std::filesystem::path& file, std::string_view text) {
  const int opened = open_private(file, O_TRUNC);
  const bool is_written = write(opened, text.data(), text.size()) == std::ssize(text);
  close(opened);
  if (!is_written) throw IoError("cannot write " + file.string());
}

InstanceLock::InstanceLock(const std::filesystem::path& file)
    : path_(file), file_(open_private(file, 0)), is_ours_(flock(file_, LOCK_EX | LOCK_NB) == 0) {
  if (is_ours_) write_private_file(path_, "");
}

InstanceLock::~InstanceLock() { close(file_); }

void InstanceLock::write_note(const std::string& line) const { write_private_file(path_, line); }

std::string InstanceLock::read_note() const {
  for (int attempt = 0; attempt < 100; ++attempt) {
    if (std::string line; std::getline(std::ifstream(path_), line)) return line;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  throw IoError("another program holds " + path_.string());
}

bool open_in_browser(const std::filesystem::path& page) {
  std::string program = "xdg-open";
  std::string argument = page.string();
  const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) return false;
  std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return true;
}

}  // namespace blindspot::os
