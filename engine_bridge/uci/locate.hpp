#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine_bridge/uci/engine_settings.hpp"

namespace blindspot::engine {

/// The engine to run: a path, a program's name to look up, or Stockfish wherever it is if `wanted` is empty.
/// Throws EngineError, with advice, if there is none.
std::filesystem::path locate_engine(std::string_view wanted, const std::string& remedy = EngineSettings().path_remedy);

}  // namespace blindspot::engine
