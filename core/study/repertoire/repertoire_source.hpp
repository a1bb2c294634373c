#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/study/repertoire/opening_record.hpp"
#include "core/study/repertoire/repertoire.hpp"

namespace blindspot::study {

/// Makes a repertoire of what a PGN file holds. Of a study's chapter every line counts, and of games that were played
/// only what keeps coming back. Where they differ, the study wins.
class RepertoireSource {
 public:
  explicit RepertoireSource(Color side) : chapters_(side) {}

  void add(const Game& game);
  Repertoire repertoire() const;
  /// How many chapters or games begin at a position to which no line of `whole` leads.
  std::size_t apart_from(const Repertoire& whole) const;

 private:
  Repertoire chapters_;
  std::vector<OpeningRecord::Played> games_;
  std::vector<Position> starts_;
};

/// The side from which a study's chapter is shown, if it says so.
std::optional<Color> orientation_of(const Game& chapter);

/// One chapter, in which `player` has the repertoire's colour.
Game chapter_of(const Repertoire& repertoire, const std::string& player);

}  // namespace blindspot::study
