#include "plugin/render/preparation_pgn.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "core/analysis/judgement.hpp"
#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/explain/wording.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/review/shown_lines.hpp"
#include "plugin/render/opening_words.hpp"

namespace blindspot::render {
namespace {

/// `side` is the opponent's.
std::string chapter(const std::string& title, const std::string& opponent, Color side, Variation line) {
  return formats::to_pgn({.tags = {{"Event", title},
                                   {std::string(name(side)), opponent},
                                   {"ChapterName", title},
                                   {"Orientation", to_lower(name(!side))}},
                          .main_line = std::move(line)});
}

/// The line at `at` with all that hang from it, and as alternatives its later siblings. `at` moves on past them.
Variation tree_from(std::span<const study::SurveyLine> lines, std::size_t& at, bool with_siblings) {
  const study::SurveyLine& line = lines[at++];
  Variation tree = variation_of(line.history.moves().subspan(line.first_ply));
  tree.moves.back().comments = {results_in_words(line.results) + '.'};
  if (at < lines.size() && lines[at].level > line.level) {
    for (GameMove& move : tree_from(lines, at, true).moves) tree.moves.push_back(std::move(move));
  }
  while (with_siblings && at < lines.size() && lines[at].level == line.level)
    tree.moves[0].alternatives.push_back(tree_from(lines, at, false));
  return tree;
}

Variation line_to_mistake(const History& history, const explain::Explanation& why, const std::string& comment) {
  Variation line = variation_of(history.moves());
  for (const Move move : review::refuted_line(why)) line.moves.push_back({move});
  GameMove& mistake = line.moves[history.plies()];
  mistake.glyphs = {analysis::drop(why.before, why.after) >= analysis::kMistakeDrop ? Glyph::Mistake : Glyph::Dubious};
  mistake.comments = {comment};
  mistake.alternatives = {variation_of(why.better.line.moves)};
  return line;
}

Variation likely_line(const study::LikelyLine& likely) {
  Variation line = variation_of(likely.whole.moves());
  if (likely.advice) {
    for (const Move move : likely.advice->pv) line.moves.push_back({move});
  }
  line.moves[likely.history.plies() - 1].comments = {outlook_in_words(likely)};
  return line;
}

Variation line_to_try(const study::PreparedLine& trap) {
  Variation line = line_to_mistake(trap.history, trap.why, chances_in_words(trap) + ' ' + fault_in_words(trap.why));
  Variation if_right = variation_of(trap.if_right.pv);
  if_right.moves.back().comments = {if_right_in_words(trap)};
  line.moves[trap.history.plies()].alternatives = {std::move(if_right)};
  return line;
}

}  // namespace

std::string preparation_pgn(const api::Preparation& preparation, const std::string& opponent, ByColor<bool> sides) {
  std::string pgn;
  for (const Color side : kColors) {
    if (!sides[side]) continue;
    const auto add = [&](const std::string& what, Variation line) {
      pgn += chapter(fmt::format("{} with {}: {}", opponent, name(side), what), opponent, side, std::move(line));
    };
    int number = 0;
    for (const study::LikelyLine& line : preparation.likely[side])
      add(fmt::format("likely line {}", ++number), likely_line(line));
    number = 0;
    for (const study::PreparedLine& trap : preparation.traps[side])
      add(fmt::format("line {} to try", ++number), line_to_try(trap));
    const study::OpeningSurvey& survey = preparation.surveys[side];
    std::size_t first = 0;
    if (!survey.lines.empty()) add("what they play", tree_from(survey.lines, first, true));
    // With them there are at most 40 chapters, and a study on Lichess takes 64.
    constexpr std::size_t kMostErrors = 10;
    for (std::size_t at = 0; at < std::min(survey.errors.size(), kMostErrors); ++at) {
      const study::RepeatedError& error = survey.errors[at];
      add(fmt::format("repeated error {}", at + 1), line_to_mistake(error.history, error.why, error_in_words(error)));
    }
  }
  return pgn;
}

}  // namespace blindspot::render
