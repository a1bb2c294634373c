#include "engine_bridge/locate.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "core/error.hpp"
#include "core/text.hpp"

namespace blindspot {
namespace {

bool is_program(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::filesystem::path locate_engine(std::string_view wanted) {
  const std::string name(wanted.empty() ? "stockfish" : wanted);
  if (name.find('/') == std::string::npos) {
    const char* path = std::getenv("PATH");
    // Debian installs games outside most users' PATH.
    const std::string folders =
        fmt::format("{}:/usr/games:/usr/local/games:/usr/local/bin:/usr/bin:/opt/homebrew/bin:/snap/bin",
                    path == nullptr ? "" : path);
    for (const auto folder : split(folders, ':')) {
      if (!folder.empty() && is_program(std::filesystem::path(folder) / name))
        return std::filesystem::path(folder) / name;
    }
  }
  if (!wanted.empty() && is_program(name)) return std::filesystem::absolute(name);
  throw EngineError(fmt::format(
      "{}. Install Stockfish (on Debian or Ubuntu: sudo apt install stockfish), or give its path with --engine or, in "
      "a "
      "GUI, the EnginePath option",
      wanted.empty() ? "Stockfish was not found" : "there is no program " + printable(name) + " to run as the engine"));
}

}  // namespace blindspot
