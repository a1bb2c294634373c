#pragma once

#include <string>

#include "plugin/cli/command.hpp"

// Written from the commands' own declarations, so that they cannot fall out of step.

namespace blindspot::cli {

/// In roff, for `man`.
std::string manual_page(const Command& root);
std::string bash_completion(const Command& root);

}  // namespace blindspot::cli
