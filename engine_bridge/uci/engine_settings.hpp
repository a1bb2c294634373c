#pragma once

#include <chrono>
#include <string>

namespace blindspot::engine {

struct EngineSettings {
  std::string path;  ///< empty: find Stockfish
  /// How long the engine may take to answer before it counts as hung. A long search is allowed more.
  std::chrono::milliseconds patience{15'000};
  /// Ends the message that the engine is missing. It is the front end's.
  std::string path_remedy = ", or give its path with --engine or, in a GUI, the EnginePath option";
};

}  // namespace blindspot::engine
