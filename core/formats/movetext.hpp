#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/pgn_lexer.hpp"
#include "core/formats/piece_letters.hpp"

namespace blindspot::formats {

/// How the moves of a game are taken to be written.
struct Notation {
  const PieceLetters* letters = nullptr;
  bool ignores_case = false;
  /// Where letter case is ignored, "bxc4" may fit both a pawn and a piece. For each such move in turn: true for the
  /// piece. Beyond this list it is the pawn.
  std::vector<bool> takes_piece;
};

/// The outcome of playing a game's tokens through in one notation.
struct Reading {
  Variation line;
  Position end;             ///< of the main line
  std::vector<Move> moves;  ///< those read, variations' too, in the order of the text
  std::optional<std::string> result;
  std::optional<Refusal> refusal;
  std::vector<Doubt> doubts;
  /// For each move that fitted both a pawn and a piece, the refusal that names it as ambiguous.
  std::vector<Refusal> forks;
};

/// `is_finished` says that the game has a result, which an electronic board may have recorded as king moves.
Reading read_movetext(std::span<const PgnToken> tokens, const Position& start, const Notation& notation,
                      bool is_finished);

/// Whether every move has the shape of English SAN, legal or not.
bool looks_english(std::span<const PgnToken> tokens);

}  // namespace blindspot::formats
