#include "plugin/render/repertoire_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/chess/san.hpp"
#include "core/explain/wording.hpp"
#include "core/openings/book.hpp"
#include "core/review/shown_lines.hpp"
#include "plugin/render/wrapping.hpp"

namespace blindspot::render {
namespace {

constexpr std::size_t kMostListed = 5;

std::string percent(std::optional<double> share) { return share ? fmt::format("{:.0f}%", 100 * *share) : "-"; }

std::string games_in_words(std::size_t games) { return fmt::format("{} game{}", games, games == 1 ? "" : "s"); }

std::string moves_of(const History& history) { return to_numbered_san(history.start(), history.moves()); }

/// What `name` adds to the name of the line that it hangs from.
std::string_view new_part_of(std::string_view name, std::string_view parent) {
  if (name == parent) return "";
  const std::string_view family = parent.substr(0, parent.find(':'));
  return !family.empty() && name.starts_with(std::string(family) + ": ") ? name.substr(family.size() + 2) : name;
}

std::string tree_of(const study::Repertoire& repertoire, std::size_t fewest_games) {
  std::string text = "games  score  expected\n";
  std::vector<std::string_view> names;  // of the lines that the present one hangs from
  for (const study::RepertoireLine& line : repertoire.lines) {
    names.resize(line.level);
    const std::string_view name = new_part_of(line.name, names.empty() ? "" : names.back());
    names.push_back(line.name);
    if (line.results.games < fewest_games) continue;

    const History& history = line.history;
    std::vector<std::string> remarks;
    if (!name.empty()) remarks.emplace_back(name);
    if (line.leaves_book) {
      const std::size_t ply = *line.leaves_book;
      remarks.push_back(to_san(history.first(ply).current(), history.moves()[ply]) + " leaves the book");
    }
    if (line.transposes) remarks.emplace_back("transposes");
    text +=
        fmt::format("{:>5}  {:>5}  {:>8}  {}{}{}\n", line.results.games, percent(line.results.score()),
                    percent(line.results.expected_score()), std::string(line.level, ' '),
                    to_numbered_san(history.first(line.first_ply).current(), history.moves().subspan(line.first_ply)),
                    remarks.empty() ? "" : "  (" + join(remarks, "; ") + ')');
  }
  return text;
}

/// `scores` is "you score" or "NAME scores".
std::string weaknesses_of(const study::Repertoire& repertoire, const std::string& scores) {
  std::string text;
  if (!repertoire.weak_lines.empty()) text += fmt::format("\nWhere {} badly\n", scores);
  for (std::size_t at = 0; at < std::min(repertoire.weak_lines.size(), kMostListed); ++at) {
    const study::RepertoireLine& line = repertoire.lines[repertoire.weak_lines[at]];
    text += wrapped(
        "  -", fmt::format("{}{}: {}.", moves_of(line.history),
                           line.name.empty() ? "" : fmt::format(" ({})", line.name), results_in_words(line.results)));
  }
  if (!repertoire.errors.empty()) text += "\nRepeated errors\n";
  for (std::size_t at = 0; at < std::min(repertoire.errors.size(), kMostListed); ++at) {
    const study::RepeatedError& error = repertoire.errors[at];
    History line = error.history;
    line.play(error.why.played);
    text += wrapped("  -", moves_of(line) + (error.loss >= analysis::kMistakeDrop ? "?" : "?!")) +
            wrapped("   ", error_in_words(error));
  }
  return text;
}

std::string traps_of(std::span<const study::PreparedLine> traps, const std::string& opponent) {
  if (traps.empty())
    return fmt::format("\nNo sound line was found in which {} is likely to go wrong early.\n", opponent);
  std::string text = "\nLines to try\n";
  for (std::size_t at = 0; at < traps.size(); ++at) {
    const study::PreparedLine& trap = traps[at];
    const auto opening = openings::opening_of(trap.history);
    text += wrapped(fmt::format("  {})", at + 1),
                    moves_of(trap.history) + (opening ? fmt::format(" ({})", opening->name) : ""));
    text += wrapped("    ", chances_in_words(trap, opponent) + ' ' + fault_in_words(trap.why));
    text += wrapped("     Then:", to_numbered_san(trap.history.current(), review::refuted_line(trap.why)));
  }
  return text;
}

}  // namespace

std::string results_in_words(const study::Results& results) {
  if (results.finished == 0) return games_in_words(results.games);
  return fmt::format("{}, scoring {} where the ratings expect {}", games_in_words(results.games),
                     percent(results.score()), percent(results.expected_score()));
}

std::string fault_in_words(const explain::Explanation& why) {
  return explain::reason_sentence(to_san(why.position(), why.played), why);
}

std::string error_in_words(const study::RepeatedError& error) {
  const study::Results& results = error.results;
  return fmt::format("Played in {} of {}{}. {}", results.games, games_in_words(error.chances),
                     results.finished > 0 ? fmt::format(", scoring {:g} of {}", results.points, results.finished) : "",
                     explain::in_words(error.why, explain::Advice::BetterIs));
}

std::string chances_in_words(const study::PreparedLine& trap, const std::string& opponent) {
  const study::LikelyMove& likeliest = trap.mistakes[0];
  const std::string move = to_san(trap.history.current(), likeliest.move);
  const std::string evidence = likeliest.games > 0 ? fmt::format("They played {} in {} of {}.", move, likeliest.games,
                                                                 games_in_words(trap.games))
                                                   : fmt::format("Players of their rating often choose {}.", move);
  return fmt::format("The chance that {} plays along is {}, and of a mistake here {}. {}", opponent,
                     percent(trap.reach), percent(trap.mistake_chance()), evidence);
}

std::string openings_text(const ByColor<study::Repertoire>& repertoires) {
  std::vector<std::string> parts;
  for (const Color side : kColors) {
    const study::Repertoire& repertoire = repertoires[side];
    if (repertoire.results.games == 0) continue;
    parts.push_back(fmt::format("You with {}: {}\n{}\n{}", name(side), results_in_words(repertoire.results),
                                weaknesses_of(repertoire, "you score"), tree_of(repertoire, 1)));
  }
  return join(parts, "\n");
}

std::string preparation_text(const api::Preparation& preparation, const std::string& opponent) {
  constexpr std::size_t kFewGames = 20;
  const std::string who = printable(opponent);
  std::vector<std::string> parts;
  for (const Color side : kColors) {
    const study::Repertoire& repertoire = preparation.repertoires[side];
    const std::size_t games = repertoire.results.games;
    if (games == 0) {
      parts.push_back(fmt::format("{} has no game with {} here.\n", who, name(side)));
      continue;
    }
    parts.push_back(fmt::format(
        "{} with {}: {}\n{}\n{}{}{}", who, name(side), results_in_words(repertoire.results),
        games < kFewGames ? "These are few games, so the lines rest mostly on what players of that rating do.\n" : "",
        tree_of(repertoire, games / 10), weaknesses_of(repertoire, who + " scores"),
        traps_of(preparation.traps[side], who)));
  }
  return join(parts, "\n");
}

}  // namespace blindspot::render
