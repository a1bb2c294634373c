#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace blindspot::os {

// The user's folders, programs, terminal and limits.

/// These are empty if the user has no home.
std::filesystem::path home_folder();
/// Blindspot's folder under XDG_CACHE_HOME or ~/.cache, or under %LOCALAPPDATA%.
std::filesystem::path cache_folder();
/// Likewise under XDG_CONFIG_HOME or ~/.config, or %APPDATA%.
std::filesystem::path settings_folder();
/// Likewise under XDG_DATA_HOME or ~/.local/share, or %LOCALAPPDATA%.
std::filesystem::path data_folder();
/// With a leading "~" spelt out, as a shell would.
std::string with_home(std::string_view path);

/// Those of PATH, and then the usual ones for games.
std::vector<std::filesystem::path> program_folders();
/// With ".exe" where programs have that.
std::filesystem::path program_file(const std::filesystem::path& name);
bool is_program(const std::filesystem::path& path);
/// How to get Stockfish on this system.
std::string_view stockfish_advice();

bool errors_go_to_terminal();
/// For a program, not a library: bytes pass as they are, a console shows UTF-8, and a closed pipe or a limit on file
/// sizes becomes an error from the write.
void prepare_standard_streams();
/// Raises the limit on open files as far as it goes.
void allow_many_open_files();
/// How many more threads or processes can be started just now, up to `wanted`.
int startable_threads(int wanted);

}  // namespace blindspot::os
