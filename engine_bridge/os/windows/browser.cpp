// clang-format off
#include <windows.h>
#include <shellapi.h>
// clang-format on

#include <cstdint>
#include <string>

#include "engine_bridge/os/desktop.hpp"

namespace blindspot::os {

// Other users cannot read a command line here, and a file might be opened in an editor.
bool open_in_browser(const std::string& address, const std::filesystem::path& /*private_folder*/) {
  constexpr std::intptr_t kLastErrorCode = 32;
  HINSTANCE result = ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<std::intptr_t>(result) > kLastErrorCode;
}

}  // namespace blindspot::os
