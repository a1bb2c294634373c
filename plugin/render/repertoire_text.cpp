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
#include "core/openings/book.hpp"
#include "core/review/shown_lines.hpp"
#include "plugin/render/opening_words.hpp"
#include "plugin/render/wrapping.hpp"

namespace blindspot::render {
namespace {

constexpr std::size_t kMostListed = 5;

/// What `name` adds to the name of the line that it hangs from.
std::string_view new_part_of(std::string_view name, std::string_view parent) {
  if (name == parent) return "";
  const std::string_view family = parent.substr(0, parent.find(':'));
  return !family.empty() && name.starts_with(std::string(family) + ": ") ? name.substr(family.size() + 2) : name;
}

std::string tree_of(const study::OpeningSurvey& survey, std::size_t fewest_games) {
  std::string text = "games  score  expected\n";
  std::vector<std::string_view> names;  // of the lines that the present one hangs from
  for (const study::SurveyLine& line : survey.lines) {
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
std::string weaknesses_of(const study::OpeningSurvey& survey, const std::string& scores) {
  std::string text;
  if (!survey.weak_lines.empty()) text += fmt::format("\nWhere {} badly\n", scores);
  for (std::size_t at = 0; at < std::min(survey.weak_lines.size(), kMostListed); ++at) {
    const study::SurveyLine& line = survey.lines[survey.weak_lines[at]];
    text += wrapped(
        "  -", fmt::format("{}{}: {}.", moves_of(line.history),
                           line.name.empty() ? "" : fmt::format(" ({})", line.name), results_in_words(line.results)));
  }
  if (!survey.errors.empty()) text += "\nRepeated errors\n";
  for (std::size_t at = 0; at < std::min(survey.errors.size(), kMostListed); ++at) {
    const study::RepeatedError& error = survey.errors[at];
    History line = error.history;
    line.play(error.why.played);
    text += wrapped("  -", moves_of(line) + (error.loss >= analysis::kMistakeDrop ? "?" : "?!")) +
            wrapped("   ", error_in_words(error));
  }
  return text;
}

std::string line_with_name(const History& history) {
  const auto opening = openings::opening_of(history);
  return moves_of(history) + (opening ? fmt::format(" ({})", opening->name) : "");
}

std::string outlook_of(std::span<const study::LikelyLine> lines) {
  std::string text = lines.empty() ? "" : "\nWhat will probably be on the board\n";
  for (const study::LikelyLine& line : lines)
    text += wrapped("  -", line_with_name(line.history)) + wrapped("   ", outlook_in_words(line));
  return text;
}

std::string traps_of(std::span<const study::PreparedLine> traps, const std::string& opponent) {
  if (traps.empty())
    return fmt::format("\nNo sound line was found in which {} is likely to go wrong early.\n", opponent);
  std::string text = "\nLines to try\n";
  for (std::size_t at = 0; at < traps.size(); ++at) {
    const study::PreparedLine& trap = traps[at];
    text += wrapped(fmt::format("  {})", at + 1), line_with_name(trap.history));
    text += wrapped("    ", chances_in_words(trap) + ' ' + fault_in_words(trap.why));
    text += wrapped("     Then:", to_numbered_san(trap.history.current(), review::refuted_line(trap.why)));
    text += wrapped("    ", if_right_in_words(trap));
  }
  return text;
}

std::string worst_of(const study::OpeningSurvey& survey) {
  if (!survey.worst) return "";
  const study::SurveyLine& line = survey.lines[*survey.worst];
  return wrapped("Your worst opening is",
                 fmt::format("{}: {}.{}", line_with_name(line.history), results_in_words(line.results),
                             line.is_weak ? "" : " That may be chance."));
}

}  // namespace

std::string repertoire_text(const api::RepertoireCheck& check) {
  constexpr std::size_t kMostGames = 10;
  std::string text;
  for (const Color side : kColors) {
    const std::optional<study::Coverage>& coverage = check.coverage[side];
    if (!coverage) continue;
    text += fmt::format("\nYour repertoire with {} lasts to move 4 in {} of games, and to move 8 in {}.\n", name(side),
                        percent(coverage->shares[3]), percent(coverage->shares.back()));
    text += "The likeliest replies to which it has no answer\n";
    for (const study::Gap& gap : std::span(coverage->gaps).first(std::min(coverage->gaps.size(), kMostListed)))
      text += wrapped(fmt::format("{:>5}", percent(gap.chance)), line_with_name(gap.history));
  }
  if (!check.deviations.empty()) text += "\nWhere the newest games left it\n";
  for (const study::Deviation& deviation :
       std::span(check.deviations).last(std::min(check.deviations.size(), kMostGames))) {
    text += wrapped("  -", fmt::format("Game {}, against {}: {}", deviation.game, printable(deviation.opponent),
                                       moves_of(deviation.history.after(deviation.played))));
    text += wrapped("   ", deviation_in_words(deviation));
  }
  return text;
}

std::string openings_text(const ByColor<study::OpeningSurvey>& surveys) {
  std::vector<std::string> parts;
  for (const Color side : kColors) {
    const study::OpeningSurvey& survey = surveys[side];
    if (survey.results.games == 0) continue;
    parts.push_back(fmt::format("You with {}: {}\n{}{}\n{}", name(side), results_in_words(survey.results),
                                worst_of(survey), weaknesses_of(survey, "you score"), tree_of(survey, 1)));
  }
  return join(parts, "\n");
}

std::string preparation_text(const api::Preparation& preparation, const std::string& opponent) {
  const std::string who = printable(opponent);
  std::vector<std::string> parts;
  for (const Color side : kColors) {
    const study::OpeningSurvey& survey = preparation.surveys[side];
    const std::size_t games = survey.results.games;
    if (games == 0) {
      parts.push_back(fmt::format("{} has no game with {} here.\n", who, name(side)));
      continue;
    }
    std::string text = fmt::format("{} with {}: {}\n", who, name(side), results_in_words(survey.results));
    if (games < study::Opponent::kFewestGames)
      text += "These games are too few to give chances, and the lines rest mostly on what players of that rating do.\n";
    if (preparation.lacks_repertoire[side]) {
      text += fmt::format("Your repertoire has nothing with {}, so there are no lines to try.\n", name(!side));
    } else {
      text += outlook_of(preparation.likely[side]) + traps_of(preparation.traps[side], who);
    }
    text += weaknesses_of(survey, who + " scores") + '\n' + tree_of(survey, games / 10);
    parts.push_back(text);
  }
  return join(parts, "\n");
}

}  // namespace blindspot::render
