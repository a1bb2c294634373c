#include "engine_bridge/os/platform.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <string>
#include <system_error>
#include <utility>

#include "core/base/error.hpp"

namespace blindspot::os {

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::array<int, 2> private_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    throw IoError("cannot make a pipe: " + std::generic_category().message(errno));
  // If we were started with standard input closed, an end has its number, and would be closed in a child.
  for (int& end : ends) {
    if (end <= STDERR_FILENO) close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  }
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

std::filesystem::path program_folder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

bool is_on_network(const std::filesystem::path& folder) {
  // NFS, SMB, CIFS, SMB2, AFS (two kinds), Coda, Ceph, Lustre, GPFS, BeeGFS, PanFS, GFS2, OCFS2.
  constexpr auto kKinds = std::to_array<std::uint32_t>({0x6969, 0x517B, 0xFF534D42, 0xFE534D42, 0x5346414F, 0x6B414653,
                                                        0x73757245, 0x00C36400, 0x0BD00BD0, 0x47504653, 0x19830326,
                                                        0xAAD7AAEA, 0x01161970, 0x7461636F});
  struct statfs system {};
  return statfs(folder.c_str(), &system) == 0 &&
         std::count(kKinds.begin(), kKinds.end(), static_cast<std::uint32_t>(system.f_type)) > 0;
}

}  // namespace blindspot::os
