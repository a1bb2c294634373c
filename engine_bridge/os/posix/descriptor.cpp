#include "engine_bridge/os/descriptor.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

namespace blindspot::os {

namespace fs = std::filesystem;

int open_for_writing(const fs::path& path, Opening opening) {
  const int flags = opening == Opening::Append ? O_APPEND : opening == Opening::New ? O_CREAT | O_EXCL : O_CREAT;
  return open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, opening == Opening::Private ? 0600 : 0666);
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored));
}

std::size_t read_some(int descriptor, std::span<char> bytes) {
  while (true) {
    const ssize_t count = read(descriptor, bytes.data(), bytes.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN) return 0;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));  // a host may hand us a pipe that does not block
  }
}

void copy_permissions(const fs::path& from, int to) {
  std::error_code ignored;
  fchmod(to, static_cast<mode_t>(fs::status(from, ignored).permissions()));
}

bool sync_file(int descriptor) { return fsync(descriptor) == 0; }

bool try_lock(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB) == 0; }

std::optional<int> open_nameless_file([[maybe_unused]] const fs::path& folder) {
#ifdef __linux__
  if (access("/proc/self/fd", X_OK) != 0) return std::nullopt;  // needed to name it later
  if (const int file = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666); file >= 0) return file;
#endif
  return std::nullopt;
}

bool give_name(int nameless_file, const fs::path& path) {
  const std::string source = "/proc/self/fd/" + std::to_string(nameless_file);
  return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace blindspot::os
