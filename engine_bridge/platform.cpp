#include "engine_bridge/platform.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <string>

#include "core/error.hpp"

namespace blindspot::platform {

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::array<int, 2> private_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw IoError("cannot make a pipe: " + std::generic_category().message(errno));
  return ends;
}

void die_with_parent(int parent_process) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent_process) _exit(1);  // it died before the request was in place
}

std::optional<int> open_nameless_file(const std::filesystem::path& folder) {
  if (access("/proc/self/fd", X_OK) != 0) return std::nullopt;  // needed to name it later
  const int file = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  return file < 0 ? std::nullopt : std::optional(file);
}

bool give_name(int nameless_file, const std::filesystem::path& path) {
  const std::string source = "/proc/self/fd/" + std::to_string(nameless_file);
  return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace blindspot::platform
