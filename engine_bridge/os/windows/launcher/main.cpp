// blindspot-app.exe: runs `blindspot.exe serve` with no console window, and tells in a box why that failed, if it does.

#include <exception>
#include <string>

#include "engine_bridge/os/last_line.hpp"
#include "engine_bridge/os/platform.hpp"
#include "engine_bridge/os/windows/handle.hpp"

namespace blindspot::os {
namespace {

/// Returns when the app has ended: nothing, or else the cause of its failure.
std::string run_app(const std::wstring& flags) {
  const std::filesystem::path program = program_folder() / "blindspot.exe";
  if (!std::filesystem::exists(program))
    return "blindspot.exe is not beside this program. Unpack the whole archive first.";
  std::wstring command = L'"' + program.native() + L"\" serve " + flags;
  Pipe messages;
  HANDLE sink = inheritable(messages.sink);
  STARTUPINFOW startup{.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = sink, .hStdError = sink};
  PROCESS_INFORMATION started{};
  require(CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr,
                         &startup, &started) != 0);
  CloseHandle(started.hThread);
  const Handle app(started.hProcess);
  messages.sink.reset();
  const std::string last_words = last_line_of(messages.take_source());
  DWORD status = 0;
  WaitForSingleObject(app.get(), INFINITE);
  GetExitCodeProcess(app.get(), &status);
  return status == 0 ? "" : "The app has stopped.\n\n" + last_words;
}

}  // namespace
}  // namespace blindspot::os

// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name): Windows names it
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
