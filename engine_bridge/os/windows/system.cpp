#include "engine_bridge/os/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "core/base/text.hpp"

// Has the C library expand *.pgn, which the shell leaves to each program.
int _dowildcard = -1;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming): MinGW's name

// Narrow strings, arguments among them, are UTF-8 because the program's manifest says so.
namespace blindspot::os {
namespace {

namespace fs = std::filesystem;

fs::path folder_in(const wchar_t* variable) {
  const wchar_t* folder = _wgetenv(variable);
  return folder == nullptr ? L"" : folder;
}

fs::path our_folder(const wchar_t* variable, const wchar_t* name) {
  return folder_in(variable).empty() ? fs::path() : folder_in(variable) / name;
}

}  // namespace

fs::path home_folder() { return folder_in(L"USERPROFILE"); }

fs::path cache_folder() { return our_folder(L"LOCALAPPDATA", LR"(Blindspot\cache)"); }

fs::path settings_folder() { return our_folder(L"APPDATA", L"Blindspot"); }

fs::path data_folder() { return our_folder(L"LOCALAPPDATA", LR"(Blindspot\data)"); }

std::vector<fs::path> program_folders() {
  std::vector<fs::path> folders;
  const std::string path = folder_in(L"PATH").string();
  for (const auto folder : split(path, ';')) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

fs::path program_file(const fs::path& name) {
  const std::string ending = to_lower(name.extension().string());
  return ending == ".exe" || ending == ".com" ? name : fs::path(name).concat(".exe");
}

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::string_view stockfish_advice() {
  return "it comes in Blindspot's folder engine, so unpack or install all of it again";
}

bool errors_go_to_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void prepare_standard_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The code page is the console's, and outlives us.
  static const UINT code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(code_page); });
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(console, &mode) != 0)
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void allow_many_open_files() {
  constexpr int kMostStreams = 2048;
  _setmaxstdio(kMostStreams);
}

}  // namespace blindspot::os
