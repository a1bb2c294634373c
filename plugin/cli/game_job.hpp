#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plugin/api/analyst.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/cli/game_selection.hpp"

namespace blindspot::cli {

/// What the commands on games share: which games, whose moves, at what rating, searched how.
struct GameJob {
  std::vector<std::string> files;
  std::string output;
  GameSelection selection;
  api::SettingSources sources;
  std::optional<int> rating;
  std::vector<std::string> models;
  bool no_engine = false;

  std::vector<Flag> flags();
  /// `kinds` are the models that the command takes.
  api::Analyst analyst(const std::vector<std::string_view>& kinds, Console& console) const;
  api::GameInput open(Console& console) const { return selection.open(files, console, sources); }
};

}  // namespace blindspot::cli
