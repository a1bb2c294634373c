#include "engine_bridge/uci/locate.hpp"

#include <string>
#include <vector>

#include "core/base/dispatch.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "engine_bridge/os/platform.hpp"
#include "engine_bridge/os/system.hpp"

namespace blindspot::engine {

std::filesystem::path locate_engine(std::string_view wanted, const std::string& remedy) {
  const std::filesystem::path name = os::program_file(wanted.empty() ? "stockfish" : os::with_home(wanted));
  std::vector<std::filesystem::path> files;
  // Our own comes first: in the build folder, in a download, or where it is installed.
  if (const auto ours = os::program_folder(); wanted.empty() && !ours.empty()) {
    for (const auto& folder : {ours / "engine", ours.parent_path() / "libexec" / "blindspot", ours}) {
      if (widest_lanes() >= 8) files.push_back(folder / os::program_file("stockfish-avx2"));
      files.push_back(folder / name);
    }
  }
  if (!name.has_parent_path()) {
    for (const auto& folder : os::program_folders()) files.push_back(folder / name);
  }
  if (!wanted.empty()) files.push_back(name);
  for (const auto& file : files) {
    if (os::is_program(file)) return std::filesystem::absolute(file);
  }
  const std::string missing =
      wanted.empty() ? "Stockfish was not found" : "there is no program " + printable(wanted) + " to run as the engine";
  throw EngineError(missing + ". Install Stockfish 15.1 or later (" + std::string(os::stockfish_advice()) + ")" +
                    remedy);
}

}  // namespace blindspot::engine
