#include "plugin/cli/reading_flags.hpp"

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/encoding.hpp"
#include "core/formats/first_move.hpp"
#include "plugin/api/sources/read_options.hpp"
#include "plugin/cli/command.hpp"

namespace blindspot::cli {

void add_reading_flags(Command& command) {
  const auto has_argument = [&](std::initializer_list<std::string_view> names) {
    return std::any_of(command.flags.begin(), command.flags.end(), [&](const Flag& flag) {
      return std::find(names.begin(), names.end(), flag.name) != names.end();
    });
  };
  const bool reads_puzzles = has_argument({"puzzles", "new"});
  if (command.reading || !(reads_puzzles || has_argument({"games", "positions", "labels", "files"}))) return;
  const auto reading = command.reading = std::make_shared<api::ReadOptions>();
  command.add(Flag{"--encoding", Flag::Takes::One, "NAME",
                   "Of input that is not Unicode, such as windows-1251 (windows-1252)",
                   [reading](const std::string& name) {
                     if (!formats::is_known_encoding(name))
                       throw UsageError(in_quotes(name) + " is not known; `iconv --list` has the names");
                     reading->encoding = name;
                   }});
  if (!reads_puzzles) return;
  command.add(Flag{"--first-move", Flag::Takes::One, "solver|opponent",
                   "Whose move a puzzle's line begins with (the opponent's only in a CSV's Moves)",
                   [reading](const std::string& who) {
                     if (who != "solver" && who != "opponent")
                       throw UsageError(in_quotes(who) + " is not solver or opponent");
                     reading->first_move = who == "solver" ? formats::FirstMove::Solver : formats::FirstMove::Opponent;
                   }});
}

}  // namespace blindspot::cli
