#include "engine_bridge/os/platform.hpp"

#ifdef __linux__
#include <sched.h>
#include <sys/vfs.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <sys/mount.h>
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <system_error>
#include <thread>

namespace blindspot::os {

int usable_cores() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::filesystem::path program_folder() {
  std::error_code ignored;
#if defined(__linux__)
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
#elif defined(__APPLE__)
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  if (_NSGetExecutablePath(path.data(), &size) != 0) return {};
  return std::filesystem::canonical(path.data(), ignored).parent_path();
#else
  return {};
#endif
}

bool is_on_network([[maybe_unused]] const std::filesystem::path& folder) {
#if defined(__linux__)
  // NFS, SMB, CIFS, SMB2, AFS (two kinds), Coda, Ceph, Lustre, GPFS, BeeGFS, PanFS, GFS2, OCFS2.
  constexpr auto kKinds = std::to_array<std::uint32_t>({0x6969, 0x517B, 0xFF534D42, 0xFE534D42, 0x5346414F, 0x6B414653,
                                                        0x73757245, 0x00C36400, 0x0BD00BD0, 0x47504653, 0x19830326,
                                                        0xAAD7AAEA, 0x01161970, 0x7461636F});
  struct statfs system {};
  return statfs(folder.c_str(), &system) == 0 &&
         std::count(kKinds.begin(), kKinds.end(), static_cast<std::uint32_t>(system.f_type)) > 0;
#elif defined(__APPLE__)
  struct statfs system {};
  return statfs(folder.c_str(), &system) == 0 && (system.f_flags & MNT_LOCAL) == 0;
#else
  return false;
#endif
}

}  // namespace blindspot::os
