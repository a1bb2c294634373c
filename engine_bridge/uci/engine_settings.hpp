#pragma once

#include <chrono>
#include <string>

namespace blindspot::engine {

struct EngineSettings {
  std::string path;  ///< empty: find Stockfish
  /// How long the engine may take to answer before it counts as hung. A long search is allowed more.
  std::chrono::milliseconds patience{15'000};
};

}  // namespace blindspot::engine
