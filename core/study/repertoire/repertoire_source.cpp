#include "core/study/repertoire/repertoire_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/provenance.hpp"
#include "core/chess/puzzle.hpp"

namespace blindspot::study {
namespace {

/// The variations of a game that two people have played out are notes, and no choices.
bool is_chapter(const Game& game) {
  const auto is_nameless = [&](Color side) { return is_blank_tag(player_name(game, side)); };
  const bool has_notes = !notes_in(game.main_line).empty();
  return !game.is_finished() || !game.tag("ChapterName").empty() ||
         (has_notes && (is_nameless(Color::White) || is_nameless(Color::Black)));
}

}  // namespace

void RepertoireSource::add(const Game& game) {
  starts_.push_back(game.start);
  if (game.variant != Variant::Standard) return;
  if (is_chapter(game)) return chapters_.add_study(game.start, game.main_line);
  if (auto opening = OpeningRecord::opening_of(game, chapters_.side())) games_.push_back(std::move(*opening));
}

Repertoire RepertoireSource::repertoire() const {
  Repertoire whole = Repertoire::as_played(OpeningRecord(games_), chapters_.side());
  whole.overlay(chapters_, Repertoire::OldMoves::Go);
  return whole;
}

std::size_t RepertoireSource::apart_from(const Repertoire& whole) const {
  std::set<std::string> reached;
  for (const History& history : whole.positions()) reached.insert(position_id(history.current()));
  return std::count_if(starts_.begin(), starts_.end(),
                       [&](const Position& start) { return !reached.contains(position_id(start)); });
}

std::optional<Color> orientation_of(const Game& chapter) {
  for (const Color side : kColors) {
    if (equal_ignoring_case(chapter.tag("Orientation"), name(side))) return side;
  }
  return std::nullopt;
}

Game chapter_of(const Repertoire& repertoire, const std::string& player) {
  const std::string_view colour = name(repertoire.side());
  const std::string title = fmt::format("Repertoire with {}", colour);
  return {.tags = {{"Event", title},
                   {std::string(colour), player},
                   {"ChapterName", title},
                   {"Orientation", to_lower(colour)}},
          .main_line = repertoire.as_study()};
}

}  // namespace blindspot::study
