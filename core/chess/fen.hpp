#pragma once

#include <string>
#include <string_view>

#include "core/base/expected.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"

namespace blindspot::inline chess {

/// Reads two to six fields, with standard, X-FEN or Shredder castling letters.
///
/// `KQkq` with a king or rook off its standard square is either Chess960 or a stale right. Unless `declared` says
/// Chess960, it counts as such only if every letter has its rook and both sides' rights are out of the ordinary.
Expected<Position> parse_fen(std::string_view text, Variant declared = Variant::Standard);

enum class CastlingLetters {
  XFen,      ///< KQkq, and a file only for an inner rook
  Shredder,  ///< always files, so that the FEN alone shows Chess960
};

std::string to_fen(const Position& position, CastlingLetters letters = CastlingLetters::XFen);

/// A FEN that `parse_fen` and engines read back as the same position with no variant declared.
inline std::string to_fen(const Position& position, Variant variant) {
  return to_fen(position, variant == Variant::Chess960 ? CastlingLetters::Shredder : CastlingLetters::XFen);
}

}  // namespace blindspot::inline chess
