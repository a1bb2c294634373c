// clang-format off
#include <windows.h>
#include <objbase.h>
#include <shellapi.h>
// clang-format on

#include <string>

#include "engine_bridge/os/desktop.hpp"

namespace blindspot::os {

bool open_in_browser(const std::string& address) {
  // The shell may pass the address on through COM, and does not start that itself.
  const HRESULT com = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  // It must have finished when it returns, since this thread has no message loop and may end.
  SHELLEXECUTEINFOA request{.cbSize = sizeof request,
                            .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                            .lpVerb = "open",
                            .lpFile = address.c_str(),
                            .nShow = SW_SHOWNORMAL};
  const bool has_started = ShellExecuteExA(&request) != 0;
  if (SUCCEEDED(com)) CoUninitialize();
  return has_started;
}

// The menu starts the launcher, which shows our messages itself.
void notify_desktop(std::string_view /*message*/) {}

}  // namespace blindspot::os
