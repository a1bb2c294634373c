// blindspot-app.exe: runs `blindspot.exe serve` with no console window, opens the browser, and tells in a box if either
// fails.

#include <exception>
#include <string>
#include <thread>

#include "core/base/text.hpp"
#include "engine_bridge/os/desktop.hpp"
#include "engine_bridge/os/line_channel.hpp"
#include "engine_bridge/os/platform.hpp"
#include "engine_bridge/os/windows/handle.hpp"

namespace blindspot::os {
namespace {

bool copy_to_clipboard(const std::string& text) {
  if (OpenClipboard(nullptr) == 0) return false;
  HGLOBAL copy = GlobalAlloc(GMEM_MOVEABLE | GMEM_ZEROINIT, text.size() + 1);
  if (void* bytes = GlobalLock(copy)) text.copy(static_cast<char*>(bytes), text.size());
  GlobalUnlock(copy);
  const bool is_copied = EmptyClipboard() != 0 && SetClipboardData(CF_TEXT, copy) != nullptr;
  if (!is_copied) GlobalFree(copy);
  CloseClipboard();
  return is_copied;
}

/// False if the user cannot get in and gives up. The app has no window, so it must not then stay behind.
bool lead_user_to(const std::string& address) {
  if (open_in_browser(address)) return true;
  const std::string text = std::string("No browser could be started. Open one yourself, and ") +
                           (copy_to_clipboard(address) ? "paste this address, which has been copied" : "go to") +
                           ":\n\n" + address + "\n\nOK leaves Blindspot running, and Cancel ends it.";
  return MessageBoxA(nullptr, text.c_str(), "Blindspot", MB_OKCANCEL | MB_ICONWARNING | MB_SETFOREGROUND) == IDOK;
}

/// Returns when the app has ended: nothing, or else the cause of its failure.
std::string run_app(const std::wstring& flags) {
  const std::filesystem::path program = program_folder() / "blindspot.exe";
  if (!std::filesystem::exists(program))
    return "blindspot.exe is not beside this program. Unpack the whole archive first.";
  std::wstring command = L'"' + program.native() + L"\" serve --no-open " + flags;
  Pipe messages;
  HANDLE sink = inheritable(messages.sink);
  STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = sink, .hStdError = sink};
  PROCESS_INFORMATION started{};
  require(CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr,
                         &startup, &started) != 0);
  CloseHandle(started.hThread);
  const Handle app(started.hProcess);
  messages.sink.reset();

  LineChannel lines;
  const std::jthread reader([&] { lines.fill_from(messages.take_source()); });
  const bool opens = flags.find(L"--no-open") == std::wstring::npos;
  std::string last_words;
  while (const auto line = lines.read(kNever)) {
    last_words = printable(*line);
    if (opens && line->starts_with("http://") && !lead_user_to(*line)) TerminateProcess(app.get(), 0);
  }
  DWORD status = 0;
  WaitForSingleObject(app.get(), INFINITE);
  GetExitCodeProcess(app.get(), &status);
  return status == 0 ? "" : "The app has stopped.\n\n" + last_words;
}

}  // namespace
}  // namespace blindspot::os

// NOLINTNEXTLINE(readability-*): Windows declares it
int WINAPI wWinMain(HINSTANCE /*instance*/, HINSTANCE /*earlier*/, PWSTR flags, int /*show*/) {
  std::string failure;
  try {
    failure = blindspot::os::run_app(flags);
  } catch (const std::exception& error) {
    failure = error.what();
  }
  if (failure.empty()) return 0;
  MessageBoxA(nullptr, failure.c_str(), "Blindspot", MB_ICONERROR);
  return 1;
}
