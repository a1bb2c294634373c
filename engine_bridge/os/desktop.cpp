#include "engine_bridge/os/desktop.hpp"

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <fstream>
#include <system_error>
#include <thread>

#include "core/base/error.hpp"
#include "engine_bridge/os/descriptor.hpp"

namespace blindspot::os {
namespace {

int open_private(const std::filesystem::path& path) {
  const int file = open_for_writing(path, Opening::Private);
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
  const int opened = open_private(file);
  const bool is_written = ftruncate(opened, 0) == 0 && write(opened, text.data(), text.size()) == std::ssize(text);
  close(opened);
  if (!is_written) throw IoError("cannot write " + file.string());
}

InstanceLock::InstanceLock(const std::filesystem::path& file) : path_(file), file_(open_private(file)) {
  constexpr int kMostAttempts = 600;
  for (int attempt = 0; !try_lock(file_); ++attempt) {
    if (std::getline(std::ifstream(path_), note_) && !note_.empty()) return;
    if (attempt == kMostAttempts) {
      close(file_);
      throw IoError("another program holds " + path_.string());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  write_private_file(path_, "");
}

InstanceLock::~InstanceLock() { close(file_); }

void InstanceLock::clear_note() const noexcept { [[maybe_unused]] const int status = ftruncate(file_, 0); }

void InstanceLock::write_note(const std::string& line) const { write_private_file(path_, line); }

}  // namespace blindspot::os
