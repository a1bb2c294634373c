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
#include "plugin/render/repertoire_text.hpp"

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
Variation tree_from(std::span<const study::RepertoireLine> lines, std::size_t& at, bool with_siblings) {
  const study::RepertoireLine& line = lines[at++];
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

}  // namespace

std::string preparation_pgn(const api::Preparation& preparation, const std::string& opponent) {
  std::string pgn;
  for (const Color side : kColors) {
    const auto add = [&](const std::string& what, Variation line) {
      pgn += chapter(fmt::format("{} with {}: {}", opponent, name(side), what), opponent, side, std::move(line));
    };
    const study::Repertoire& repertoire = preparation.repertoires[side];
    std::size_t first = 0;
    if (!repertoire.lines.empty()) add("what they play", tree_from(repertoire.lines, first, true));
    int number = 0;
    for (const study::PreparedLine& trap : preparation.traps[side]) {
      add(fmt::format("line {} to try", ++number),
          line_to_mistake(trap.history, trap.why,
                          chances_in_words(trap, std::string(name(side))) + ' ' + fault_in_words(trap.why)));
    }
    constexpr std::size_t kMostErrors = 10;
    for (std::size_t at = 0; at < std::min(repertoire.errors.size(), kMostErrors); ++at) {
      const study::RepeatedError& error = repertoire.errors[at];
      add(fmt::format("repeated error {}", at + 1), line_to_mistake(error.history, error.why, error_in_words(error)));
    }
  }
  return pgn;
}

}  // namespace blindspot::render
