#include "engine_bridge/os/platform.hpp"

#include <windows.h>

#include <algorithm>
#include <bit>
#include <string>

namespace blindspot::os {
namespace {

constexpr DWORD kLongestPath = 32768;

}  // namespace

int usable_cores() {
  DWORD_PTR ours = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
  return std::max(1, std::popcount(ours));
}

std::filesystem::path program_folder() {
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return std::filesystem::path(path).parent_path();
}

bool is_on_network(const std::filesystem::path& folder) {
  std::wstring volume(kLongestPath, L'\0');
  return GetVolumePathNameW(folder.c_str(), volume.data(), kLongestPath) != 0 &&
         GetDriveTypeW(volume.data()) == DRIVE_REMOTE;
}

}  // namespace blindspot::os
