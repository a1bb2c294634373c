#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/history.hpp"

// The commands of a GUI, read so that nothing that could crash or hang the engine is passed on.
namespace blindspot {

/// `arguments` are the words after `position`.
Expected<History> parse_position(std::span<const std::string_view> arguments, Variant variant);

struct Go {
  std::string command;          ///< for the engine
  std::vector<Move> among;      ///< searchmoves
  bool waits_for_host = false;  ///< infinite or ponder: silence is no sign of a fault
  std::optional<double> clock;  ///< the mover's, in seconds
};

/// `arguments` are the words after `go`. Unknown words are dropped, and limits of 0, which never end, become 1.
Expected<Go> parse_go(std::span<const std::string_view> arguments, const History& history);

struct SetOption {
  std::string name;
  std::string value;  ///< with its inner spaces as they were
};

SetOption parse_setoption(std::string_view line);

}  // namespace blindspot
