#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/board.hpp"
#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/puzzle.hpp"

namespace blindspot::formats {

/// One position of a collection, whatever file it came from.
struct PositionRecord {
  std::size_t line = 0;
  std::string fen;  ///< as written: in a Lichess puzzle, it is the position before the opponent's move
  Board board;      ///< of that FEN
  Puzzle puzzle;
  std::vector<Tag> cells;  ///< under the reader's column names
  std::string text;        ///< as it would stand in a file of its own format
  /// Why the record, though a good position, makes no puzzle. Empty if it makes one, or could be given a solution.
  std::string unfit;
  /// The solution is only its first move, as from an EPD's `bm`.
  bool solution_is_partial = false;
  /// An EPD's `bm`, of which any is right.
  std::vector<Move> best_moves;
  /// In so many moves, by an EPD's `dm`.
  std::optional<std::size_t> stated_mate;

  /// Empty if there is no such column. Letter case and spacing in the name do not matter.
  std::string_view cell(std::string_view column) const;
};

}  // namespace blindspot::formats
