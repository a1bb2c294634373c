#include "engine_bridge/uci/locate.hpp"

#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "engine_bridge/os/platform.hpp"
#include "engine_bridge/os/system.hpp"

namespace blindspot::engine {

std::filesystem::path locate_engine(std::string_view wanted) {
  const std::filesystem::path name = wanted.empty() ? "stockfish" : os::with_home(wanted);
  std::vector<std::filesystem::path> folders;
  // Our own build, for this processor, comes first: in the build folder, or where it is installed.
  if (const auto ours = os::program_folder(); wanted.empty() && !ours.empty())
    folders = {ours / "engine", ours.parent_path() / "libexec" / "blindspot"};
  if (!name.has_parent_path()) {
    for (const auto& folder : os::program_folders()) folders.push_back(folder);
  }
  for (const auto& folder : folders) {
    if (os::is_program(folder / name)) return folder / name;
  }
  if (!wanted.empty() && os::is_program(name)) return std::filesystem::absolute(name);
  const std::string missing =
      wanted.empty() ? "Stockfish was not found" : "there is no program " + printable(wanted) + " to run as the engine";
  throw EngineError(missing +
                    ". Install Stockfish 15.1 or later (on Debian or Ubuntu: sudo apt install stockfish), or give its "
                    "path with --engine or, in a GUI, the EnginePath option");
}

}  // namespace blindspot::engine
