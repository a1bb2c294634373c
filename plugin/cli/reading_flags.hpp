#pragma once

#include "plugin/cli/command.hpp"

namespace blindspot::cli {

/// Gives a command that reads users' files `--encoding`, and one that reads puzzles `--first-move` too. They set
/// `command.reading`. A second call changes nothing.
void add_reading_flags(Command& command);

}  // namespace blindspot::cli
