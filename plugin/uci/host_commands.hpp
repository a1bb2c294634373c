#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/base/expected.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "plugin/api/watcher.hpp"

// The commands of a GUI, read so that nothing that could crash or hang the engine is passed on.
namespace blindspot::uci {

/// `arguments` are the words after `position`.
Expected<History> parse_position(std::span<const std::string_view> arguments, Variant variant);

/// `arguments` are the words after `go`. Unknown words are dropped, and limits of 0, which never end, become 1.
Expected<api::Go> parse_go(std::span<const std::string_view> arguments, const History& history);

struct SetOption {
  std::string name;
  std::string value;  ///< with its inner spaces as they were
};

SetOption parse_setoption(std::string_view line);

}  // namespace blindspot::uci
