#pragma once

#include <string>

#include "core/tactics/theme_rules.hpp"
#include "plugin/cli/command.hpp"

namespace blindspot::cli {

Flag themes_flag(std::string help, tactics::Themes& target);
/// Throws UsageError for a theme that Blindspot never gives.
void check_themes_are_known(const tactics::Themes& themes);

}  // namespace blindspot::cli
